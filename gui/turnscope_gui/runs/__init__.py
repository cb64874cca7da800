"""The tree of runs and their branches."""
