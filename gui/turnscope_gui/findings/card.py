"""One finding: what happened, the edit that tests it, and a way to dismiss it."""

from functools import partial

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QGuiApplication,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import QMenu, QWidget

from turnscope.analysis.findings import Finding
from turnscope.analysis.findings.finding import Severity
from turnscope_gui import wording
from turnscope_gui.i18n import tr
from turnscope_gui.look.colours import colours
from turnscope_gui.look.fonts import scaled_font
from turnscope_gui.widgets.basics import ElidedLabel, Label, button, column, row, tooltip
from turnscope_gui.widgets.menus import command

_MOST_LOST_SHOWN = 40
_MOST_STEPS_OFFERED = 20


def mark_of(severity: Severity) -> str:
    return "△" if severity is Severity.LOW else "▲"


class FindingCard(QWidget):
    """Enter shows the evidence, Space makes the edit, and Delete dismisses it."""

    chosen = Signal(object)
    remedy_chosen = Signal(object)
    dismissal_toggled = Signal(object)
    step_chosen = Signal(int)

    def __init__(self, finding: Finding) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.title, self.message = Label(wrap=True, bold=True), Label(wrap=True)
        self._place = ElidedLabel(tone="muted")
        self._remedy = button("", lambda: self.remedy_chosen.emit(self.finding), "link")
        self._dismiss = button("", lambda: self.dismissal_toggled.emit(self.finding), "link")
        for small in (self.message, self._place, self._remedy, self._dismiss):
            small.setFont(scaled_font(0.92))
        for label in (self.title, self.message, self._place):
            label.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        for link in (self._remedy, self._dismiss):
            link.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        links = row(self._place, None, self._remedy, self._dismiss, spacing=0)
        self.setLayout(column(self.title, self.message, links, margins=(10, 8, 6, 6), spacing=3))
        self.present(finding)

    def present(self, finding: Finding) -> None:
        self.finding = finding
        title, message = finding.title.said(tr), finding.message(tr)
        is_quiet = finding.is_dismissed or finding.severity is Severity.LOW
        self.title.tell(f"{mark_of(finding.severity)} {title}", "muted" if is_quiet else "warning")
        self.message.tell(message, "muted" if finding.is_dismissed else "plain")
        self._place.setText(tr("Step {0}").format(finding.step))
        self._remedy.setText(finding.remedy.label.said(tr) if finding.remedy else "")
        self._remedy.setVisible(finding.remedy is not None and not finding.is_dismissed)
        self._dismiss.setText(tr("Restore") if finding.is_dismissed else tr("Dismiss"))
        for link in (self._remedy, self._dismiss):
            link.setAccessibleName(f"{link.text()}: {title}")
        self.setAccessibleName(tr("Step {0}: {1}").format(finding.step, title))
        self.setAccessibleDescription(message)
        lost = "\n".join(finding.lost[:_MOST_LOST_SHOWN])
        tips = (wording.lane_name(finding.lane), lost and tr("No longer in the context:\n{0}").format(lost))
        self.setToolTip(tooltip("\n".join(filter(None, tips))))

    def menu(self) -> QMenu:
        finding, menu = self.finding, QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        command(menu, tr("Show the evidence"), lambda: self.chosen.emit(finding), "Return")
        if self._remedy.isVisibleTo(self):
            command(menu, self._remedy.text(), self._remedy.click, "Space")
        command(menu, self._dismiss.text(), self._dismiss.click, "Delete")
        command(menu, tr("Copy"), self._copy, "Ctrl+C")
        menu.addSeparator()
        for step in finding.steps[:_MOST_STEPS_OFFERED]:
            command(menu, tr("Go to step {0}").format(step), partial(self.step_chosen.emit, step))
        return menu

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(f"{self.accessibleName()}\n{self.message.text()}")

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.menu().popup(event.globalPos())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.chosen.emit(self.finding)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.chosen.emit(self.finding)
        elif event.key() == Qt.Key.Key_Space and self._remedy.isVisibleTo(self):
            self._remedy.click()
        elif event.key() == Qt.Key.Key_Delete:
            self._dismiss.click()
        elif event.matches(QKeySequence.StandardKey.Copy):
            self._copy()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = colours()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(theme.accent if self.hasFocus() else theme.border))
            painter.setBrush(QColor(theme.card if self.underMouse() else theme.page))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8)
