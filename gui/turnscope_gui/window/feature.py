"""A part of the product that adds its own commands and panes to the window."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

if TYPE_CHECKING:
    from turnscope_gui.window.main_window import MainWindow


class Feature(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self.window, self.bridge, self.inspector = window, window.bridge, window.inspector
        self.install()

    def install(self) -> None:
        """The window and its menus exist by now; other features may not."""

    def refresh(self) -> None:
        """The store, the page, the run, the step or the pending edits have changed."""
