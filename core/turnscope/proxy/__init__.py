"""Recording someone else's agent: a loopback proxy between it and its providers. Start at `session.py`."""
