"""Applying a fork's edits to a request, whatever its protocol."""

from collections.abc import Sequence
from dataclasses import dataclass

from turnscope.protocols import protocol_of
from turnscope.protocols.base import ContentEdit
from turnscope.trajectory.base import Json, TurnscopeError
from turnscope.trajectory.blocks import Block, Kind
from turnscope.trajectory.edits import (
    AddMessage,
    AppliedEdit,
    ChangeModel,
    ChangeSettings,
    Edit,
    PutBack,
    RemoveBlock,
    ReplaceText,
    SetSystem,
    SetToolResult,
)
from turnscope.trajectory.models import RESERVED_SETTINGS, Model


@dataclass(frozen=True)
class EditedRequest:
    body: Json
    model: Model
    applied: tuple[AppliedEdit, ...]
    notices: tuple[str, ...] = ()


def apply_edits(body: Json, model: Model, edits: Sequence[Edit]) -> EditedRequest:
    protocol = protocol_of(model)
    blocks = {block.id: block for block in protocol.blocks(body)}
    applied: list[AppliedEdit] = []
    content: list[ContentEdit] = []
    settings: Json = {}
    for edit in edits:
        if isinstance(edit, ChangeModel):
            settings |= dict.fromkeys(model.settings) | edit.model.settings | {"model": edit.model.name}
            model = edit.model
            applied.append(AppliedEdit(edit=edit))
        elif isinstance(edit, ChangeSettings):
            if taken := sorted(RESERVED_SETTINGS & edit.settings.keys()):
                raise TurnscopeError(f"{taken[0]!r} is not a setting: Turnscope fills it in.")
            settings |= edit.settings
            kept = {key: value for key, value in (model.settings | edit.settings).items() if value is not None}
            model = model.model_copy(update={"settings": kept})
            applied.append(AppliedEdit(edit=edit))
        elif isinstance(edit, PutBack):
            raise TurnscopeError("Blocks cannot be put back into this request.")
        else:
            resolved, before = _resolve(edit, blocks)
            content.append(resolved)
            applied.append(AppliedEdit(edit=resolved, before=before))
    return EditedRequest(protocol.configured(protocol.edited(body, content), settings), model, tuple(applied))


def _resolve(edit: ContentEdit | SetToolResult, blocks: dict[str, Block]) -> tuple[ContentEdit, Block | None]:
    """Name the edit's block by our own id, and find what it replaces."""
    match edit:
        case SetToolResult():
            results = {block.call_id: block for block in blocks.values() if block.kind is Kind.RESULT}
            if edit.call_id not in results:
                known = ", ".join(str(call_id) for call_id in list(results)[-8:])
                have = f"Its latest results are for: {known}." if known else "It has no tool results."
                raise TurnscopeError(f"This request has no result for call {edit.call_id!r}. {have}")
            return ReplaceText(block=results[edit.call_id].id, text=edit.text), results[edit.call_id]
        case SetSystem():
            system = next((block for block in blocks.values() if block.kind is Kind.SYSTEM), None)
            return (ReplaceText(block=system.id, text=edit.text), system) if system else (edit, None)
        case AddMessage():
            if edit.after is not None:
                _find(edit.after, blocks)
            return edit, None
        case ReplaceText() | RemoveBlock():
            block = _find(edit.block, blocks)
            if isinstance(edit, ReplaceText) and block.kind is Kind.OTHER:
                raise TurnscopeError(f"Block {block.id} is not text, so it can be removed but not rewritten.")
            return edit, block


def _find(block_id: str, blocks: dict[str, Block]) -> Block:
    if block_id not in blocks:
        raise TurnscopeError(f"This request has no block {block_id!r}. `turnscope show RUN --step N` lists its blocks.")
    return blocks[block_id]
