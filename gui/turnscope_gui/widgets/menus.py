"""Menu entries with keys."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget


def command(
    menu: QMenu, text: str, action: Callable[[], object], keys: str = "", within: QWidget | None = None
) -> QAction:
    """With `within`, the keys work only there, and the command joins that widget's context menu."""
    made = menu.addAction(text)
    made.setShortcut(QKeySequence(keys))
    made.triggered.connect(lambda: action())
    if keys:
        made.setToolTip(f"{made.iconText()} ({made.shortcut().toString(QKeySequence.SequenceFormat.NativeText)})")
    if within:
        made.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        within.addAction(made)
    return made
