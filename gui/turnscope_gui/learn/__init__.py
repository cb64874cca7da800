"""Learn mode."""
