"""The edits of a fork that must hold even where the agent writes its prompt or its tools afresh for each request."""

from collections.abc import Sequence
from dataclasses import dataclass

from turnscope.protocols import protocol_of
from turnscope.protocols.editing import apply_edits
from turnscope.proxy.likeness import likeness
from turnscope.trajectory.base import Json
from turnscope.trajectory.blocks import Block, Kind
from turnscope.trajectory.edits import (
    AppliedEdit,
    ChangeModel,
    ChangeSettings,
    Edit,
    RemoveBlock,
    ReplaceText,
    SetSystem,
)
from turnscope.trajectory.models import Model

# Below this it is another prompt, as after a hand-off, and not the edited one with a new date in it.
_SAME_PROMPT = 0.8


@dataclass(frozen=True)
class StandingEdits:
    edits: Sequence[tuple[str, AppliedEdit]] = ()
    """Oldest first, each with the lane that it was made in."""

    def model_for(self, asked: Model, lane: str) -> Model:
        changes = [each.edit.model for own, each in self.edits if own == lane and isinstance(each.edit, ChangeModel)]
        return changes[-1] if changes else asked

    def applied(self, body: Json, asked: Model, lane: str) -> Json:
        """The very same object if it already has them all."""
        if not self.edits:
            return body
        protocol, model = protocol_of(asked), self.model_for(asked, lane)
        blocks = [block for block in protocol.blocks(body) if block.kind in (Kind.SYSTEM, Kind.TOOL)]
        missing = list(filter(None, map(self._edit_for, blocks)))
        own = [each.edit for made_in, each in self.edits if made_in == lane]
        if all(block.kind is not Kind.SYSTEM for block in blocks):
            missing += [edit for edit in own if isinstance(edit, SetSystem)][-1:]
        edited = apply_edits(body, model, missing).body if missing else body
        for edit in own:
            if isinstance(edit, ChangeModel):
                edited = protocol.configured(edited, edit.model.settings | {"model": edit.model.name})
            elif isinstance(edit, ChangeSettings):
                edited = protocol.configured(edited, edit.settings)
        return body if edited == body else edited

    def _edit_for(self, block: Block) -> Edit | None:
        text = block.text
        for _, applied in self.edits:
            before, edit = applied.before, applied.edit
            if before is None or not isinstance(edit, ReplaceText | RemoveBlock):
                continue
            is_same = (before.kind, before.name) == (block.kind, block.name)
            if is_same and (block.kind is Kind.TOOL or likeness(before.text, text) >= _SAME_PROMPT):
                if isinstance(edit, RemoveBlock):
                    return RemoveBlock(block=block.id)
                text = edit.text
        return None if text == block.text else ReplaceText(block=block.id, text=text)
