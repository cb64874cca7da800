"""Qt puts a new control last in the Tab order, wherever it stands."""

from collections.abc import Iterator
from itertools import pairwise

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QLayout, QScrollArea, QTabWidget, QWidget

_IS_DUE = "tab_order_is_due"


def tab_in_reading_order(inside: QWidget) -> None:
    """Soon, and once for all who ask meanwhile: loading an agent refills a dozen lists."""
    window = inside.window()

    def order() -> None:
        window.setProperty(_IS_DUE, False)
        for first, second in pairwise(controls(window)):
            QWidget.setTabOrder(first, second)

    if not window.property(_IS_DUE):
        window.setProperty(_IS_DUE, True)
        QTimer.singleShot(0, window, order)


def controls(item: QWidget | QLayout | None) -> Iterator[QWidget]:
    if isinstance(item, QLayout):
        for at in range(item.count()):
            if child := item.itemAt(at):
                yield from controls(child.widget() or child.layout())
    elif isinstance(item, QTabWidget):
        yield item.tabBar()
        for at in range(item.count()):
            yield from controls(item.widget(at))
    elif isinstance(item, QScrollArea):
        yield from controls(item.widget())
    elif item and item.focusPolicy() & Qt.FocusPolicy.TabFocus:
        yield item
    elif item:
        yield from controls(item.layout())
