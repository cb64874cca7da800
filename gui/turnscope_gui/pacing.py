"""Keeping Python's own housekeeping from stalling the window."""

import gc
import sys

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication

_SWITCH_SECONDS = 0.0003
_YOUNG, _MIDDLE, _NEVER = 10_000, 3, 2**30


def favour_the_window(app: QGuiApplication) -> None:
    # Each call into Qt can wait this long for a busy reading thread, and a repaint makes thousands.
    sys.setswitchinterval(_SWITCH_SECONDS)
    # With a long run open, a full collection stops every thread for up to a second. It waits until nobody is looking.
    gc.freeze()
    gc.set_threshold(_YOUNG, _MIDDLE, _NEVER)
    app.applicationStateChanged.connect(lambda state: state == Qt.ApplicationState.ApplicationActive or gc.collect())
