"""A list of cards that remembers which were unfolded and never drops text being edited."""

from collections.abc import Callable, Hashable, Sequence

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QWidget

from turnscope.analysis.diffs import Span
from turnscope_gui.widgets.card import Card, Header
from turnscope_gui.widgets.virtual_list import Row, VirtualList


class CardList(VirtualList):
    editing_ended = Signal()

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._unfolded: set[Hashable] = set()

    def cards(self) -> list[Card]:
        return [widget for widget in self.widgets() if isinstance(widget, Card)]

    @property
    def is_editing(self) -> bool:
        return any(card.editor for card in self.cards())

    def commit_edits(self) -> None:
        for card in self.cards():
            card.commit_edit()

    def _discard(self, widget: QWidget) -> None:
        if isinstance(widget, Card) and (save := widget.close_editor()):
            QTimer.singleShot(0, self, save)
        super()._discard(widget)

    def card_row(
        self,
        identity: Hashable,
        header: Header,
        text: str = "",
        spans: Callable[[], Sequence[Span]] = tuple,
        equip: Callable[[Card], object] | None = None,
        state: Hashable = None,
    ) -> Row:
        """The card is rebuilt when its header, its text or `state` changes."""

        def make() -> Card:
            card = Card(header, spans(), text, unfolded=identity in self._unfolded)
            card.unfolded.connect(lambda is_open: (self._unfolded.add if is_open else self._unfolded.discard)(identity))
            card.editing_began.connect(lambda: QTimer.singleShot(0, card, lambda: self.reveal_widget(card)))
            card.editing_ended.connect(self.editing_ended)
            if equip:
                equip(card)
            return card

        return Row((identity, header, text, state), make)
