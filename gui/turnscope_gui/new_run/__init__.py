"""Choosing or editing an agent and a model, and starting a run."""
