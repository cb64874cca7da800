"""Runs and their contexts with the secrets already out, so that no format can cut one in half or forget one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from typing import Any

from pydantic import BaseModel

from turnscope.analysis.context import ContextReader
from turnscope.analysis.diffs import stretches
from turnscope.formats.exports.masking import Masker
from turnscope.protocols.images import inline_image
from turnscope.store import Store
from turnscope.trajectory.base import Json
from turnscope.trajectory.blocks import Block, BlockKey, Kind, Part
from turnscope.trajectory.models import Model
from turnscope.trajectory.runs import Setup, Trajectory
from turnscope.trajectory.steps import Image, Reply, Step, ToolCall, ToolResult

# No format writes these. They are emptied, so that one that began to could not leak them.
_LEFT_OUT: dict[type, Json] = {
    Trajectory: {"draft": "", "output": "", "receipt": None},
    Setup: {"agent": None, "agent_file": None, "program": None},
    Model: {"settings": {}, "headers": {}, "server_tools": []},
    Reply: {"native": {}},
    ToolCall: {"progress": ""},
    ToolResult: {"output": None, "printed": None},
}
_HARMLESS_EDITS = ("add_message", "change_settings", "change_model")


@dataclass(frozen=True)
class View:
    """A step with what its model saw. Blocks that say the same thing are the same object."""

    step: Step
    before: Step | None
    """The latest step of its lane whose request is known."""
    earlier: Sequence[Block]
    """What the model saw at that step."""
    blocks: Sequence[Block]
    estimates: Sequence[int]
    settings: Json

    def stretches(self) -> Iterator[tuple[bool, slice, slice]]:
        if self.step.context is None:
            return iter(())
        return stretches(list(map(id, self.earlier)), list(map(id, self.blocks)))

    def changes(self) -> tuple[list[Block], list[Block]]:
        """What left the context and what entered it, apart from the last reply and its results."""
        unequal = [(old, new) for is_equal, old, new in self.stretches() if not is_equal]
        removed = [block for old, _ in unequal for block in self.earlier[old]]
        added = [block for _, new in unequal for block in self.blocks[new]]
        if unequal and unequal[-1][1].stop == len(self.blocks) and self._may_echo:
            tail = self.blocks[unequal[-1][1]]
            added[len(added) - len(tail) :] = _without_first_turn(tail)
        return removed, added

    @property
    def only_grew(self) -> bool:
        """Whether the conversation so far is still what the model sees."""
        if self.step.context is None or not self.earlier:
            return True
        kept = len(self.earlier)
        return self.blocks[:kept] == self.earlier and not self._rewrites

    @property
    def _rewrites(self) -> bool:
        return any(applied.edit.kind not in _HARMLESS_EDITS for applied in self.step.edits)

    @property
    def _may_echo(self) -> bool:
        return self.before is not None and self.before.reply is not None and not self._rewrites


class Reading:
    def __init__(self, store: Store, masker: Masker) -> None:
        self._masker, self._contexts = masker, ContextReader(store)
        self._blocks: dict[tuple[Part, BlockKey], Block] = {}
        self._steps: dict[int, Step] = {}

    def masked(self, trajectory: Trajectory) -> Trajectory:
        found: Trajectory = self._masked(trajectory)
        return found

    def views(self, masked: Trajectory) -> Iterator[View]:
        latest: dict[str, View] = {}
        for step in masked.steps:
            request, last = self._contexts.request_at(masked, step.number), latest.get(step.lane)
            blocks, settings = list(map(self._block, request.blocks)), self._masker.json(request.settings)
            view = View(
                step, last.step if last else None, last.blocks if last else [], blocks, request.estimates, settings
            )
            if step.context is not None:
                latest[step.lane] = view
            yield view

    def _block(self, block: Block) -> Block:
        key = block.part, block.key
        if (found := self._blocks.get(key)) is None:
            is_picture, text = block.kind is Kind.IMAGE and inline_image(block.text), self._masker.text
            found = self._blocks[key] = replace(
                block,
                text=block.text if is_picture else text(block.text),
                name=block.name and text(block.name),
                call_id=block.call_id and text(block.call_id),
                schema=text(block.schema),
            )
        return found

    def _masked(self, value: Any) -> Any:
        if isinstance(value, Enum | Image):
            return value
        if isinstance(value, Block):
            return self._block(value)
        if isinstance(value, tuple):
            return tuple(map(self._masked, value))
        if isinstance(value, Step):  # Branches share steps.
            if value.id not in self._steps:
                self._steps[value.id] = self._masked_fields(value)
            return self._steps[value.id]
        if isinstance(value, BaseModel):
            return self._masked_fields(value)
        return self._masker.json(value) if isinstance(value, str | dict | list) else value

    def _masked_fields(self, value: BaseModel) -> Any:
        emptied = _LEFT_OUT.get(type(value), {})
        masked = {name: self._masked(field) for name, field in value if name not in emptied}
        return value.model_copy(update=masked | emptied)


def _without_first_turn(blocks: Sequence[Block]) -> Sequence[Block]:
    at = 0
    for part in (Part.MODEL, Part.RESULTS):
        while at < len(blocks) and blocks[at].part is part:
            at += 1
    return blocks[at:]
