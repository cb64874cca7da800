"""The vacuum world."""
