"""The elements of a request's history, and the ways of telling one again in a later request."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain
from typing import Any

from turnscope.analysis.diffs import shared_length
from turnscope.protocols import protocol_of
from turnscope.protocols.native import as_list, as_object
from turnscope.proxy.parsing import BodyParser
from turnscope.trajectory.base import Json
from turnscope.trajectory.blocks import Block, Kind, Part
from turnscope.trajectory.models import Model


@dataclass(slots=True, eq=False)
class Item:
    """Known by its blocks, so that a moved cache marker changes nothing."""

    index: int
    value: Any
    blocks: Sequence[Block]

    def key(self) -> Hashable:
        is_reasoning = len(self.blocks) == 1 and self.blocks[0].kind is Kind.REASONING  # Its summary may be empty.
        return *(block.key for block in self.blocks), as_object(self.value).get("id") if is_reasoning else None

    def shape(self) -> Hashable:
        return tuple((block.kind, block.call_id) for block in self.blocks)

    def opening(self) -> Hashable:
        return tuple((block.kind, block.call_id) for block in self.blocks[:1])

    def role(self) -> Hashable:
        return self.blocks[0].part if self.blocks else None

    def unmarked(self) -> Any:
        """Anthropic allows four cache markers, and the agent moves its own along. Those on a system prompt stay put."""
        if not isinstance(self.value, dict) or self.role() is Part.SYSTEM:
            return self.value
        content = self.value.get("content")
        return _bare(self.value) | ({"content": list(map(_bare, content))} if isinstance(content, list) else {})


def items_of(model: Model, body: Json) -> list[Item]:
    protocol = protocol_of(model)
    history = as_list(protocol.normalised(body).get(protocol.history_field))
    return [Item(at, each, protocol.item_blocks(protocol.history_field, at, each)) for at, each in enumerate(history)]


class BlockReader:
    """Most of a request is the one before it, so that part is not parsed again, nor are its blocks made again."""

    def __init__(self) -> None:
        self.parse = BodyParser().parse
        self._protocol = ""
        self._history: list[Any] = []
        self._blocks: list[Block] = []
        self._ends = [0]
        """How many blocks the history has before each item, and in all."""

    def __call__(self, model: Model, body: Json) -> list[Block]:
        protocol = protocol_of(model)
        field = protocol.history_field
        if not isinstance(history := body.get(field), list):
            return protocol.blocks(body)
        kept = shared_length(self._history, history) if model.protocol == self._protocol else 0
        made = [protocol.item_blocks(field, at, each) for at, each in enumerate(history[kept:], kept)]
        self._protocol, self._history = model.protocol, history
        self._blocks[self._ends[kept] :] = chain.from_iterable(made)
        self._ends[kept:] = accumulate(map(len, made), initial=self._ends[kept])
        return protocol.blocks(body | {field: []}) + self._blocks


def _bare(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    return {name: each for name, each in value.items() if name != "cache_control"}
