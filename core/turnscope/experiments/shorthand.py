"""The common edits, as the command line and the Python API spell them."""

import json
from collections.abc import Mapping
from typing import Any

from turnscope.formats.agent_file import validated
from turnscope.trajectory.base import TurnscopeError
from turnscope.trajectory.edits import AddMessage, ChangeModel, ChangeSettings, Edit, SetSystem, SetToolResult
from turnscope.trajectory.models import Model
from turnscope.trajectory.runs import Trajectory


def shorthand_edits(
    parent: Trajectory,
    step: int,
    *,
    tool_results: Mapping[str, Any] | None = None,
    system: str | None = None,
    message: str | None = None,
    model: str | None = None,
    base_url: str | None = None,
    api_key_env: str | None = None,
    settings: Mapping[str, Any] | None = None,
) -> list[Edit]:
    edits: list[Edit] = [
        SetToolResult(
            call_id=call_id, text=result if isinstance(result, str) else json.dumps(result, ensure_ascii=False)
        )
        for call_id, result in (tool_results or {}).items()
    ]
    if system is not None:
        edits.append(SetSystem(text=system))
    if message is not None:
        edits.append(AddMessage(text=message))
    if (model, base_url, api_key_env) != (None, None, None):
        recorded = parent.step(step - 1 if step == len(parent.steps) + 1 else step).model
        edits.append(ChangeModel(model=_changed(recorded, parent, model, base_url, api_key_env)))
    if settings:
        edits.append(ChangeSettings(settings=dict(settings)))
    return edits


def _changed(recorded: Model, parent: Trajectory, name: str | None, base_url: str | None, key: str | None) -> Model:
    fields = recorded.model_dump() | {"name": recorded.name if name is None else name}
    if base_url is not None:
        # The old server's key must not go to the new one unasked.
        kept_key = recorded.api_key_env if base_url == recorded.base_url else None
        fields |= {"protocol": "openai-chat", "base_url": base_url, "api_key_env": kept_key}
    elif parent.run.source == "import":
        raise TurnscopeError(f"Run {parent.run.id} was recorded elsewhere, so name a base URL along with the model.")
    return validated(Model, fields | ({"api_key_env": key} if key else {}))
