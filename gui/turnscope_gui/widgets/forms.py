"""Fields beside their labels."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFormLayout, QWidget

from turnscope_gui.widgets.basics import Label


def labelled_form(fields: Sequence[tuple[str, QWidget]], label_width: int = 0) -> QFormLayout:
    form = QFormLayout()
    form.setContentsMargins(0, 0, 0, 0)
    form.setVerticalSpacing(5)
    form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    form.setLabelAlignment(Qt.AlignmentFlag.AlignLeft)
    for name, widget in fields:
        label = Label(name)
        label.setMinimumWidth(label_width)
        if name:
            label.setFixedHeight(label.fontMetrics().height() + 10)
            widget.setAccessibleName(widget.accessibleName() or name)
        form.addRow(label, widget)
    return form
