"""Tabs that all stay in sight, with a note in the corner."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QTabWidget, QWidget

from turnscope_gui.widgets.basics import Label

_PADDING = 20


class FittingTabs(QTabWidget):
    """Short of room, they take their short titles, and then the note goes."""

    def __init__(self) -> None:
        super().__init__(usesScrollButtons=False, elideMode=Qt.TextElideMode.ElideRight)
        self._titles: dict[int, tuple[str, str]] = {}
        self._note = Label(tone="muted")
        self._note_text = ""
        self._note.setContentsMargins(0, 0, 12, 8)
        self.setCornerWidget(self._note)

    def name(self, page: QWidget, title: str, short: str) -> None:
        if self.indexOf(page) < 0:
            self.addTab(page, title)
        self._titles[self.indexOf(page)] = title, short
        self._fit()

    def set_note(self, text: str) -> None:
        self._note_text = text
        self._fit()

    def setTabVisible(self, index: int, visible: bool) -> None:
        super().setTabVisible(index, visible)
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        shown = {
            at: self._titles.get(at, (self.tabText(at),) * 2) for at in range(self.count()) if self.isTabVisible(at)
        }

        def fits(is_short: bool, note: str) -> bool:
            texts = (note, *(titles[is_short] for titles in shown.values()))
            return sum(self.fontMetrics().horizontalAdvance(text) + _PADDING for text in texts) <= self.width()

        is_short = not fits(False, self._note_text)
        for at, titles in shown.items():
            if self.tabText(at) != titles[is_short]:
                self.setTabText(at, titles[is_short])
            self.setTabToolTip(at, titles[0] if is_short else "")
        self._note.setText(self._note_text if fits(True, self._note_text) else "")
        self._note.adjustSize()
