"""One run, step by step: the map, what the model saw, and what it did next."""
