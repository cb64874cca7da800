"""One stacked bar per step, in the five parts. It is also the scrubber.

A hatched bar is one whose total no server has reported. A line runs under a side lane's bars, and a triangle marks
a request from which blocks were dropped.
"""

import math
from collections.abc import Collection, Mapping, Sequence

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QBrush,
    QColor,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QPixmap,
    QWheelEvent,
)
from PySide6.QtWidgets import QToolTip, QWidget

from turnscope.analysis.profile import Bar
from turnscope.trajectory.blocks import Part
from turnscope.trajectory.lanes import MAIN
from turnscope_gui import wording
from turnscope_gui.i18n import tr
from turnscope_gui.look.colours import colours
from turnscope_gui.look.fonts import scaled_font
from turnscope_gui.widgets.basics import tooltip

_LEFT, _RIGHT, _TOP, _BOTTOM = 54, 16, 10, 22
_WIDEST_SLOT = 96
_NARROWEST_BAR = 2


class ContextMap(QWidget):
    step_chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.bars: Sequence[Bar] = ()
        self.findings: Mapping[int, Sequence[str]] = {}
        self.trail: frozenset[int] = frozenset()
        self.rescues: Mapping[int, tuple[int, int]] = {}
        self.blamed: int | None = None
        self._step = 0
        self._shared = 0
        self._wheel = 0
        self._picture: QPixmap | None = None
        self._drawn_for: object = None
        self.setAccessibleName(tr("Context map"))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setMinimumHeight(84)

    def sizeHint(self) -> QSize:
        return QSize(600, 130)

    def set_bars(self, bars: Sequence[Bar], shared: int) -> None:
        """The first `shared` steps are the parent's."""
        if (bars, shared) != (self.bars, self._shared):
            self.bars, self._shared, self._picture = bars, shared, None
            self.set_step(self._step)

    def set_step(self, step: int) -> None:
        self._step = step
        self.setAccessibleDescription(self._describe(step) if 1 <= step <= len(self.bars) else "")
        self.update()

    def set_findings(self, messages: Mapping[int, Sequence[str]]) -> None:
        """By step."""
        self.findings = messages
        self.update()

    def set_trail(self, steps: Collection[int]) -> None:
        """The steps that carried a phrase; the others fade. With none, no step does."""
        self.trail = frozenset(steps)
        self.update()

    def set_rescues(self, rescues: Mapping[int, tuple[int, int]], blamed: int | None = None) -> None:
        """By probed step: how many resamples passed, and of how many."""
        self.rescues, self.blamed = rescues, blamed
        self.update()

    def slot(self, step: int) -> QRectF:
        width = min(_WIDEST_SLOT, (self.width() - _LEFT - _RIGHT) / max(1, len(self.bars)))
        return QRectF(_LEFT + (step - 1) * width, _TOP, width, self.height() - _TOP - _BOTTOM)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.bars:
            return
        top = _round_up(max(bar.total for bar in self.bars))
        with QPainter(self) as painter:
            painter.setFont(scaled_font(0.82))
            self._paint_selection(painter)
            self._paint_axis(painter, top)
            painter.drawPixmap(0, 0, self._bars_picture(top))
            self._paint_numbers(painter)

    def _bars_picture(self, top: int) -> QPixmap:
        """Scrubbing moves only the selection, so the bars are drawn once."""
        drawn_for = (self.size(), self.devicePixelRatio(), colours())
        if self._picture is None or drawn_for != self._drawn_for:
            self._picture, self._drawn_for = QPixmap(self.size() * self.devicePixelRatio()), drawn_for
            self._picture.setDevicePixelRatio(self.devicePixelRatio())
            self._picture.fill(Qt.GlobalColor.transparent)
            with QPainter(self._picture) as painter:
                painter.setFont(scaled_font(0.82))
                self._paint_bars(painter, top)
        return self._picture

    def _paint_selection(self, painter: QPainter) -> None:
        if 1 <= self._step <= len(self.bars):
            area = self.slot(self._step).adjusted(0, 2 - _TOP, 0, _BOTTOM - 2)
            grow = max(0.0, 3 - area.width() / 2)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(colours().accent) if self.hasFocus() or grow else QColor(0, 0, 0, 0))
            painter.setBrush(QColor(colours().selected))
            painter.drawRoundedRect(area.adjusted(-grow, 0, grow, 0), 5, 5)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)

    def _paint_axis(self, painter: QPainter, top: int) -> None:
        plot, theme = self.slot(1), colours()
        for fraction in (0, 0.5, 1):
            y, tokens = plot.bottom() - fraction * plot.height(), top * fraction
            painter.setPen(QColor(theme.hover))
            painter.drawLine(QPointF(_LEFT, y), QPointF(self.width() - _RIGHT, y))
            painter.setPen(QColor(theme.muted))
            label = (
                f"{tokens / 1e6:g}M" if tokens >= 1e6 else f"{tokens / 1000:g}k" if tokens >= 1000 else f"{tokens:g}"
            )
            alignment = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
            painter.drawText(QRectF(0, y - 10, _LEFT - 10, 20), alignment, label)

    def _paint_bars(self, painter: QPainter, top: int) -> None:
        width, fills = self.slot(1).width(), [QColor(colours().border), *map(colours().part, Part)]
        # With more steps than pixels, each column shows the largest of its steps.
        stride = math.ceil(_NARROWEST_BAR / width)
        gap = width * 0.12 if width > 5 else 0
        for first in range(0, len(self.bars), stride):
            group = self.bars[first : first + stride]
            bar, slot = max(group, key=lambda each: each.total), self.slot(first + 1)
            left, right = round(slot.left() + gap), round(slot.left() + width * len(group) - gap)
            bottom = slot.bottom()
            for tokens, fill in zip((bar.unrecorded, *bar.parts), fills, strict=True):
                height = tokens / top * slot.height()
                parting = 1 if height > 3 and gap else 0
                painter.fillRect(QRectF(left, bottom - height + parting, right - left, height - parting), fill)
                bottom -= height
            if bar.lane != MAIN:
                painter.fillRect(QRectF(slot.left(), slot.bottom() + 2, width * len(group), 2), QColor(colours().muted))
            if any(each.was_compacted for each in group):
                centre, tip = (left + right) / 2, max(bottom - 2, 7)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(colours().warning))
                painter.drawPolygon([QPointF(centre - 4, tip - 6), QPointF(centre + 4, tip - 6), QPointF(centre, tip)])
            if not bar.is_reported:
                hatching = QBrush(QColor(colours().page), Qt.BrushStyle.BDiagPattern)
                painter.fillRect(QRectF(left, bottom, right - left, slot.bottom() - bottom), hatching)
        if 0 < self._shared < len(self.bars):
            edge = self.slot(self._shared + 1)
            painter.setPen(QPen(QColor(colours().accent), 1, Qt.PenStyle.DashLine))
            painter.drawLine(QPointF(edge.left(), 2), QPointF(edge.left(), self.height() - 2))
            painter.drawText(QRectF(edge.left() - 105, 0, 100, 16), Qt.AlignmentFlag.AlignRight, tr("fork"))

    def _paint_numbers(self, painter: QPainter) -> None:
        width, theme = self.slot(1).width(), colours()
        room = painter.fontMetrics().horizontalAdvance(str(len(self.bars))) + 12
        every = 1 if width >= room else _round_up(room * 1.5 / width)
        others = [step for step in range(every, len(self.bars) + 1, every) if abs(step - self._step) * width >= room]
        for step in (*others, *([self._step] if 1 <= self._step <= len(self.bars) else [])):
            slot = self.slot(step)
            painter.setPen(QColor(theme.text if step == self._step else theme.muted))
            area = QRectF(slot.center().x() - 30, slot.bottom() + 2, 60, _BOTTOM - 4)
            painter.drawText(area, Qt.AlignmentFlag.AlignCenter, str(step))

    def _describe(self, step: int) -> str:
        bar = self.bars[step - 1]
        total = tr("Step {0}: {1:,} tokens") if bar.is_reported else tr("Step {0}: about {1:,} tokens")
        parts = [f"{wording.part_name(part)}: ~{tokens:,}" for part, tokens in zip(Part, bar.parts, strict=True)]
        notes = (wording.lane_name(bar.lane), tr("Older blocks were dropped here.") if bar.was_compacted else "")
        parts[:0] = [tr("Unrecorded: ~{0:,}").format(bar.unrecorded)] * bool(bar.unrecorded)
        return "\n".join([total.format(step, bar.total), *filter(None, notes), *reversed(parts)])

    def _step_at(self, x: float) -> int:
        return math.floor((x - _LEFT) / self.slot(1).width()) + 1

    def _choose(self, step: int) -> None:
        if self.bars:
            self.step_chosen.emit(max(1, min(step, len(self.bars))))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            step = self._step_at(event.pos().x())
            text = tooltip(self._describe(step)) if 1 <= step <= len(self.bars) else ""
            QToolTip.showText(event.globalPos(), text, self)
            return True
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._choose(self._step_at(event.position().x()))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._choose(self._step_at(event.position().x()))

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._wheel += event.angleDelta().y()
        notches = int(self._wheel / 120)
        self._wheel -= notches * 120
        self._choose(self._step - notches)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key
        moves: dict[int, int] = {key.Key_Left: -1, key.Key_Right: 1, key.Key_PageUp: -10, key.Key_PageDown: 10}
        moves |= {key.Key_Home: -len(self.bars), key.Key_End: len(self.bars)}
        if event.key() in moves:
            self._choose(self._step + moves[event.key()])
        else:
            event.ignore()


def _round_up(value: float) -> int:
    """The next number that makes a good label, and whose half does too."""
    unit = 10 ** math.floor(math.log10(max(value, 1)))
    return int(next(step * unit for step in (1, 2, 3, 4, 5, 6, 8, 10) if step * unit >= value))


class Legend(QWidget):
    """The parts in the order in which they are stacked, from the bottom."""

    def __init__(self) -> None:
        super().__init__()
        self.setFont(scaled_font(0.88))
        self.setAccessibleName(", ".join(map(wording.part_name, Part)))

    def _widths(self) -> list[int]:
        return [self.fontMetrics().horizontalAdvance(wording.part_name(part)) + 26 for part in Part]

    def minimumSizeHint(self) -> QSize:
        return QSize(sum(self._widths()) - 10, self.fontMetrics().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        left = 0
        with QPainter(self) as painter:
            painter.setPen(QColor(colours().text))
            for part, width in zip(Part, self._widths(), strict=True):
                painter.fillRect(left, self.height() // 2 - 4, 9, 9, colours().part(part))
                area = QRectF(left + 14, 0, width, self.height())
                painter.drawText(area, Qt.AlignmentFlag.AlignVCenter, wording.part_name(part))
                left += width
