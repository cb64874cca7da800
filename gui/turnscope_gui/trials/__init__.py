"""Checks, trials and blame."""
