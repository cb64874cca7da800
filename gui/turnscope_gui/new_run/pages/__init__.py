"""The tabs of the agent form."""
