"""An agent's tools: built in, the user's Python functions, and those of MCP servers."""
