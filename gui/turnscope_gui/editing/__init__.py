"""Edits that wait for a re-run, and starting that re-run."""
