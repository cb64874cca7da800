"""Asking what would have happened: forks."""
