"""Files that ship with Turnscope: agents, sample runs, icons and translations."""
