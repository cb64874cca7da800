"""An edit is a change to a request, held as data."""

from typing import Annotated, Literal

from pydantic import Field, JsonValue

from turnscope.trajectory.base import Frozen
from turnscope.trajectory.blocks import Block
from turnscope.trajectory.models import Model


class ReplaceText(Frozen):
    """Rewrite a message, a result, a call's arguments or a tool's description."""

    kind: Literal["replace_text"] = "replace_text"
    block: str
    text: str


class RemoveBlock(Frozen):
    """Remove a block or a tool. A call and its result go together."""

    kind: Literal["remove_block"] = "remove_block"
    block: str


class AddMessage(Frozen):
    """Add a message at the end, or at the first place after a block that splits no call from its result."""

    kind: Literal["add_message"] = "add_message"
    text: str
    role: Literal["user", "system", "model"] = "user"
    after: str | None = None


class PutBack(Frozen):
    """Return blocks that had left the context, placed as an added message is. Each call comes with its result."""

    kind: Literal["put_back"] = "put_back"
    blocks: Annotated[tuple[Block, ...], Field(min_length=1)]
    after: str | None = None


class SetSystem(Frozen):
    """Replace the system prompt, or add one."""

    kind: Literal["set_system"] = "set_system"
    text: str


class SetToolResult(Frozen):
    """Replace the latest result that has the provider's call id."""

    kind: Literal["set_tool_result"] = "set_tool_result"
    call_id: str
    text: str


class ChangeSettings(Frozen):
    """Set request fields such as `temperature`. None removes one."""

    kind: Literal["change_settings"] = "change_settings"
    settings: dict[str, JsonValue]


class ChangeModel(Frozen):
    """Continue with another model. Its settings take the place of the old model's."""

    kind: Literal["change_model"] = "change_model"
    model: Model


Edit = Annotated[
    ReplaceText | RemoveBlock | AddMessage | PutBack | SetSystem | SetToolResult | ChangeSettings | ChangeModel,
    Field(discriminator="kind"),
]


class AppliedEdit(Frozen):
    """An edit with what it replaced, so that it can be shown after the parent run is gone."""

    edit: Edit
    before: Block | None = None
