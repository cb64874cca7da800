"""Adds checks, trials and blame to the window."""

from turnscope_gui.window.feature import Feature


class TrialsFeature(Feature):
    pass
