"""Adds the vacuum world to the window."""

from turnscope_gui.window.feature import Feature


class WorldFeature(Feature):
    pass
