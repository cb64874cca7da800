"""A run's findings, the gravest first."""

from collections.abc import Sequence
from itertools import pairwise

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QScrollArea, QWidget

from turnscope.analysis.findings import Finding
from turnscope_gui.findings.card import FindingCard
from turnscope_gui.i18n import tr
from turnscope_gui.look.fonts import scaled_font
from turnscope_gui.widgets.basics import ElidedLabel, Heading, boxed, button, column, row

_PAGE = 25


class FindingsPane(QWidget):
    """It takes no more room than its cards need. Up and Down move between them."""

    chosen = Signal(object)
    remedy_chosen = Signal(object)
    dismissal_toggled = Signal(object)
    step_chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Findings"))
        self._findings: Sequence[Finding] = ()
        self._cards: dict[str, FindingCard] = {}
        self._shows_dismissed = False
        self._most = _PAGE
        self._status = ElidedLabel(tone="muted")
        self._dismissed = button("", self._toggle_dismissed, "link")
        self._more = button(tr("Show more"), self._show_more, "link")
        for small in (self._status, self._dismissed):
            small.setFont(scaled_font(0.88))
        self._column = column(spacing=6)
        self._list = boxed(column(self._column, self._more, None, spacing=0))
        self._scroll = QScrollArea()
        self._scroll.setWidgetResizable(True)
        self._scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._scroll.setWidget(self._list)
        self._list.installEventFilter(self)
        self._top = row(Heading(tr("Findings")), self._status, None, self._dismissed)
        self.setLayout(column(self._top, self._scroll, spacing=6))
        self.tell("")

    def cards(self) -> list[FindingCard]:
        return list(self._cards.values())

    def tell(self, status: str) -> None:
        """In place of a list: that there is none yet, or why."""
        self._shows_dismissed, self._most = False, _PAGE
        self.present(())
        self._status.setText(status)

    def present(self, findings: Sequence[Finding]) -> None:
        """A card that stays keeps its widget, and so its focus, while a live run changes the list."""
        self._findings = findings
        standing = [each for each in findings if not each.is_dismissed]
        dismissed = [each for each in findings if each.is_dismissed]
        self._shows_dismissed &= bool(dismissed)
        listed = dismissed if self._shows_dismissed else standing
        focused = next((at for at, card in enumerate(self.cards()) if card.hasFocus()), None)
        old, self._cards = self._cards, {}
        for place, finding in enumerate(listed[: self._most]):
            card = self._cards[finding.key] = old.pop(finding.key, None) or self._card(finding)
            if card.finding != finding:
                card.present(finding)
            if self._column.indexOf(card) != place:
                self._column.insertWidget(place, card)
                card.show()
        self._status.setText(f"{len(standing):,}" if standing else tr("none"))
        count = tr("{0:,} dismissed").format(len(dismissed))
        self._dismissed.setText(tr("Back") if self._shows_dismissed else count)
        self._dismissed.setVisible(bool(dismissed))
        self._more.setVisible(len(listed) > self._most)
        if focused is not None and any(card.hasFocus() for card in old.values()):
            self.focus_card(focused)
        for card in old.values():
            self._column.removeWidget(card)
            card.hide()
            card.deleteLater()
        for earlier, later in pairwise([self._dismissed, *self.cards(), self._more]):
            self.setTabOrder(earlier, later)
        self._scroll.setVisible(bool(listed))
        self._fit()

    def focus_card(self, place: int) -> None:
        if cards := self.cards():
            card = cards[max(0, min(place, len(cards) - 1))]
            card.setFocus(Qt.FocusReason.ShortcutFocusReason)
            self.reveal(card.finding)
        elif self._dismissed.isVisible():
            self._dismissed.setFocus(Qt.FocusReason.ShortcutFocusReason)

    def reveal(self, finding: Finding) -> None:
        if card := self._cards.get(finding.key):
            self._scroll.ensureWidgetVisible(card, 0, 0)

    def _card(self, finding: Finding) -> FindingCard:
        card = FindingCard(finding)
        card.chosen.connect(self.chosen)
        card.remedy_chosen.connect(self.remedy_chosen)
        card.dismissal_toggled.connect(self.dismissal_toggled)
        card.step_chosen.connect(self.step_chosen)
        return card

    def _toggle_dismissed(self) -> None:
        self._shows_dismissed = not self._shows_dismissed
        self.present(self._findings)

    def _show_more(self) -> None:
        self._most += _PAGE
        self.present(self._findings)

    def _fit(self) -> None:
        cards = self._list.heightForWidth(self._scroll.viewport().width()) + 8 if self._cards else 0
        self.setMaximumHeight(self._top.sizeHint().height() + cards)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            self._fit()
        elif isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            here = next((at for at, card in enumerate(self.cards()) if card.hasFocus()), None)
            if here is not None and event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
                self.focus_card(here + (1 if event.key() == Qt.Key.Key_Down else -1))
                return True
        return False
