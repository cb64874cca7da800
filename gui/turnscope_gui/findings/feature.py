"""Adds findings to the window."""

from turnscope_gui.window.feature import Feature


class FindingsFeature(Feature):
    pass
