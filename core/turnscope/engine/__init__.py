"""Our own agent loop: call the model, gate and run its tools, ask the stop rules."""
