"""What the window remembers between launches: its layout and its theme."""

from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings
from PySide6.QtWidgets import QMainWindow, QSplitter

from turnscope_gui.look.theme import apply_theme


class Preferences(QSettings):
    def __init__(self, home: Path) -> None:
        super().__init__(str(home / "window.ini"), QSettings.Format.IniFormat)

    @property
    def theme(self) -> str:
        return str(self.value("theme", "system"))

    def set_theme(self, choice: str) -> None:
        self.setValue("theme", choice)
        apply_theme(choice)

    def save_layout(self, window: QMainWindow) -> None:
        self.setValue("geometry", window.saveGeometry())
        for splitter in window.findChildren(QSplitter):
            if splitter.objectName() and any(splitter.sizes()):
                self.setValue(f"splitters/{splitter.objectName()}", splitter.saveState())
        self.sync()

    def restore_layout(self, window: QMainWindow) -> None:
        room = window.screen().availableGeometry()
        window.resize(min(1440, room.width()), min(900, room.height()))
        if isinstance(geometry := self.value("geometry"), QByteArray):
            window.restoreGeometry(geometry)
        for splitter in window.findChildren(QSplitter):
            if isinstance(state := self.value(f"splitters/{splitter.objectName()}"), QByteArray):
                splitter.restoreState(state)
