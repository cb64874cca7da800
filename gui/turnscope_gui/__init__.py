"""Turnscope's window. Importing this package does not load Qt."""
