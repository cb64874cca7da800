"""The layout that the New run forms share."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFormLayout, QLayout, QLineEdit, QSpinBox, QWidget

from turnscope_gui.widgets.basics import boxed


def form_layout(*rows: tuple[str, QWidget | QLayout]) -> QFormLayout:
    form = QFormLayout()
    form.setContentsMargins(0, 0, 0, 0)
    form.setVerticalSpacing(7)
    form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    form.setLabelAlignment(Qt.AlignmentFlag.AlignLeft)
    for label, field in rows:
        if isinstance(field, QLayout):
            first = field.itemAt(0)
            named, field = first.widget() if first else None, boxed(field)
        else:
            named = field
        if named and not named.accessibleName():
            named.setAccessibleName(label)
        form.addRow(label, field)
    return form


def line(placeholder: str = "") -> QLineEdit:
    field = QLineEdit()
    field.setPlaceholderText(placeholder)
    return field


def number(lowest: int, name: str) -> QSpinBox:
    field = QSpinBox()
    field.setRange(lowest, 1_000_000)
    field.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
    field.setAccessibleName(name)
    return field
