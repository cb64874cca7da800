"""Carrying on from a recorded run: forks and resumes."""
