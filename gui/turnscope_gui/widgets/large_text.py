"""Read-only text of any size, a page at a time, since Qt lays out a whole line at once."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QDialog, QWidget

from turnscope_gui.i18n import tr
from turnscope_gui.widgets.basics import Label, boxed, button, column, row
from turnscope_gui.widgets.text_editor import TextEditor

_PAGE = 40_000


class LargeText(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.editor = TextEditor(name)
        self.editor.setReadOnly(True)
        flags = Qt.TextInteractionFlag
        self.editor.setTextInteractionFlags(flags.TextSelectableByMouse | flags.TextSelectableByKeyboard)
        self._place = Label(tone="muted")
        self._back = button(tr("Previous"), lambda: self._turn_to(self._page - 1), "link")
        self._on = button(tr("Next"), lambda: self._turn_to(self._page + 1), "link")
        self._last = button(tr("Last"), lambda: self._turn_to(self._pages - 1), "link")
        self._pager = boxed(row(self._place, None, self._back, self._on, self._last))
        self.setLayout(column(self.editor, self._pager, spacing=4))
        self.set_text("")

    def set_text(self, text: str) -> None:
        self.text = text
        self._pages = max(1, -(-len(text) // _PAGE))
        self._pager.setVisible(self._pages > 1)
        self._turn_to(0)

    def _turn_to(self, page: int) -> None:
        self._page = page
        self.editor.set_text(self.text[page * _PAGE : (page + 1) * _PAGE])
        self._place.setText(tr("Page {0:,} of {1:,}").format(page + 1, self._pages))
        self._back.setEnabled(page > 0)
        for link in (self._on, self._last):
            link.setEnabled(page < self._pages - 1)


def show_large_text(parent: QWidget, text: str) -> None:
    dialog = QDialog(parent.window())
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setWindowTitle(tr("{0:,} characters").format(len(text)))
    viewer = LargeText(tr("Full text"))
    viewer.set_text(text)
    copy = button(tr("Copy all"), lambda: QGuiApplication.clipboard().setText(text))
    dialog.setLayout(column(viewer, row(copy, None, button(tr("Close"), dialog.reject)), margins=14))
    dialog.resize(860, 600)
    dialog.open()
