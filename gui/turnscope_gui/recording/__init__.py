"""Someone else's agent: recording it, its output, and choosing how to fork it."""
