"""Larger type, for a projector."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QApplication

ENLARGEMENT = 1.3


def scale_type(factor: float) -> None:
    """Widgets that are made later, and all that is painted, take their size from the application's font."""
    app = QApplication.instance()
    assert isinstance(app, QApplication)

    def scaled(font: QFont) -> QFont:
        font.setPointSizeF(round(font.pointSizeF() * factor, 2))
        return font

    widgets = app.allWidgets()
    own_fonts = [(each, scaled(each.font())) for each in widgets if each.testAttribute(Qt.WidgetAttribute.WA_SetFont)]
    app.setFont(scaled(app.font()))
    sheet = app.styleSheet()
    app.setStyleSheet("")  # A style sheet puts back the font that each widget was polished with.
    for widget, font in own_fonts:
        widget.setFont(font)
    app.setStyleSheet(sheet)
    app.sendPostedEvents(None, QEvent.Type.LayoutRequest)
