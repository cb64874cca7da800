"""The user's tools: finding them, checking their arguments, and running them in a child process."""
