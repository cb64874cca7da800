"""Files in and out: agent files, other programs' logs, and exports."""
