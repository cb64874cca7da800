"""Adds learn mode to the window."""

from turnscope_gui.window.feature import Feature


class LearnFeature(Feature):
    pass
