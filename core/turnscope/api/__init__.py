"""The commands as functions. Each opens the store under TURNSCOPE_HOME and blocks until it is done."""
