"""What is derived from stored runs, with no model call: contexts, diffs, costs, findings, search and statistics."""
