"""Keeping the model's version of a conversation apart from the agent's.

The agent re-sends its own history, which knows nothing of edits, refused calls or how a recording went. An overlay
remembers what stood in for each item of the agent's last request, and carries that to the same item in its next. An
item that the agent has since dropped or rewritten takes its stand-in with it, so the agent's compaction holds.
"""

from collections.abc import Hashable, Sequence
from typing import Any

from turnscope.analysis.diffs import aligned
from turnscope.protocols import protocol_of
from turnscope.protocols.editing import apply_edits
from turnscope.protocols.native import as_list, as_object
from turnscope.trajectory.base import Json
from turnscope.trajectory.blocks import Block, BlockKey, Kind, Part
from turnscope.trajectory.edits import ReplaceText
from turnscope.trajectory.models import Model

_ITSELF = object()
_ABSENT = object()


class Item:
    """One element of a history, known by its blocks, so that a moved cache marker changes nothing."""

    def __init__(self, index: int, value: Any, blocks: Sequence[Block]) -> None:
        self.index, self.value, self.blocks = index, value, blocks

    def key(self) -> Hashable:
        is_reasoning = len(self.blocks) == 1 and self.blocks[0].kind is Kind.REASONING  # Its summary may be empty.
        return *(block.key for block in self.blocks), as_object(self.value).get("id") if is_reasoning else None

    def shape(self) -> Hashable:
        return tuple((block.kind, block.call_id) for block in self.blocks)

    def role(self) -> Hashable:
        return self.blocks[0].part if self.blocks else None


def items_of(model: Model, body: Json) -> list[Item]:
    protocol = protocol_of(model)
    history = as_list(protocol.normalised(body).get(protocol.history_field))
    return [Item(at, each, protocol.item_blocks(protocol.history_field, at, each)) for at, each in enumerate(history)]


class Overlay:
    def __init__(self, model: Model) -> None:
        self._model, self._protocol = model, protocol_of(model)
        self._items: list[Item] = []
        self._stand_ins: dict[int, list[Any]] = {}
        self._fields: dict[str, tuple[Any, Any]] = {}
        """The agent's value, and the model's."""

    def for_another_lane(self) -> "Overlay":
        """A side call that quotes this history, such as for a summary, should quote the model's version."""
        other = Overlay(self._model)
        other._items = self._items
        other._stand_ins = {at: each for at, each in self._stand_ins.items() if len(each) == 1}
        return other

    def learn(self, agents: Json, models: Json) -> None:
        self._items, self._stand_ins = items_of(self._model, agents), {}
        leading: list[Any] = []
        last = None
        for own, shown in aligned(self._items, items_of(self._model, models), Item.key, Item.shape, Item.role):
            is_same = own and shown and (own.value is shown.value or _unmarked(own) == _unmarked(shown))
            value = [_ITSELF] if is_same else [_unmarked(shown)] if shown else []
            if own:
                last = own.index
                if leading or value != [_ITSELF]:
                    self._stand_ins[last], leading = [*leading, *value], []
            elif last is None:
                leading += value
            else:  # What only the model has hangs on the item before it.
                self._stand_ins.setdefault(last, [_ITSELF]).extend(value)
        names = (agents.keys() | models.keys()) - {self._protocol.history_field}
        pairs = {name: (agents.get(name, _ABSENT), models.get(name, _ABSENT)) for name in names}
        self._fields = {name: pair for name, pair in pairs.items() if pair[0] != pair[1]}

    def applied(self, agents: Json) -> Json:
        """The very same object if nothing stands in for anything."""
        if not (self._stand_ins or self._fields):
            return agents
        items, carried = items_of(self._model, agents), {}
        texts: dict[BlockKey, str] = {}
        for old, new in aligned(self._items, items, Item.key, Item.shape):
            if old and new and (stand_ins := self._stand_ins.get(old.index)) is not None:
                if old.key() == new.key():
                    carried[new.index] = stand_ins
                elif stand_ins:  # The agent rewrote part of it.
                    carried[new.index] = (
                        [_ITSELF, *stand_ins[1:]] if len(stand_ins) > 1 and stand_ins[0] is _ITSELF else [_ITSELF]
                    )
                    texts |= self._rewritten_texts(old, stand_ins[0])
        self._items, self._stand_ins = items, {at: each for at, each in carried.items() if each != [_ITSELF]}

        body = dict(agents)
        if self._stand_ins:
            body[self._protocol.history_field] = [
                item.value if each is _ITSELF else each for item in items for each in carried.get(item.index, [_ITSELF])
            ]
        for name, (own, shown) in self._fields.items():
            if agents.get(name, _ABSENT) == own:
                body[name] = shown
        body = {name: value for name, value in body.items() if value is not _ABSENT}
        found = (block for block in self._protocol.blocks(body) if block.key in texts) if texts else ()
        if edits := [ReplaceText(block=block.id, text=texts[block.key]) for block in found if block.is_editable]:
            body = apply_edits(body, self._model, edits).body
            self.learn(agents, body)
        return agents if body == agents else body

    def _rewritten_texts(self, old: Item, stand_in: Any) -> dict[BlockKey, str]:
        shown = [] if stand_in is _ITSELF else self._protocol.item_blocks(self._protocol.history_field, 0, stand_in)
        pairs = aligned(old.blocks, shown, lambda block: (block.kind, block.call_id))
        return {own.key: other.text for own, other in pairs if own and other and own.text != other.text}


def _unmarked(item: Item) -> Any:
    """Anthropic allows four cache markers, and the agent moves its own along. Those on a system prompt stay put."""
    if not isinstance(item.value, dict) or item.role() is Part.SYSTEM:
        return item.value

    def bare(value: Any) -> Any:
        return (
            {name: each for name, each in value.items() if name != "cache_control"}
            if isinstance(value, dict)
            else value
        )

    content = item.value.get("content")
    return bare(item.value) | ({"content": list(map(bare, content))} if isinstance(content, list) else {})
