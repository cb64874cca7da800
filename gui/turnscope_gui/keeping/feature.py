"""Adds saving a fix to the agent, and as a test to the window."""

from turnscope_gui.window.feature import Feature


class KeepingFeature(Feature):
    pass
