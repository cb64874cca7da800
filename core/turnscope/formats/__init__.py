"""Files in and out: agent files, and the recording behind a sample run."""
