"""Making runs: from an agent, from a step of another run, or by resuming one."""
