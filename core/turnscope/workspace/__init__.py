"""The folder that an agent works in: its snapshots, a branch's private copy, and applying that to the original."""
