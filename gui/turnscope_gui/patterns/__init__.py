"""How the window speaks of patterns, and of who chose each step."""
