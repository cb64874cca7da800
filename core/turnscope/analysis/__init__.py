"""What is derived from the record: blocks with their tokens, differences, and cost."""
