"""A run's workspace: what each step changed, and applying it to the user's own folder."""
