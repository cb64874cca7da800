"""Qt puts a new control last in the Tab order, wherever it stands."""

from collections.abc import Iterator
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QScrollArea, QTabWidget, QWidget


def tab_in_reading_order(inside: QWidget) -> None:
    for first, second in pairwise(controls(inside.window())):
        QWidget.setTabOrder(first, second)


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
