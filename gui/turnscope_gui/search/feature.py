"""Adds search, the command box and the trail of a phrase to the window."""

from turnscope_gui.window.feature import Feature


class SearchFeature(Feature):
    pass
