"""Deciding whether a tool call may run, and waiting for a person where the rules say so."""
