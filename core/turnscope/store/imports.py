"""Storing steps that were made elsewhere, whole."""

import uuid

from turnscope.store import Store
from turnscope.store.cleanup import drop_unshared_steps
from turnscope.store.steps import USAGE_COLUMNS
from turnscope.trajectory.steps import Step
from turnscope.trajectory.text import visible

_STEP_COLUMNS = (
    "number",
    "lane",
    "follows",
    "exact",
    "lacks_parts",
    "request",
    "whole_request",
    "cost",
    "started_at",
    "ended_at",
)


def runs_with_key(store: Store, key: str) -> list[str]:
    return [row[0] for row in store.database.rows("SELECT id FROM runs WHERE import_key = ? ORDER BY sequence", key)]


def add_step(store: Store, run_id: str, previous: int | None, step: Step, response: bytes | None) -> int:
    database, put = store.database, store.content.put_value
    step_id = database.insert(
        "steps",
        previous=previous,
        run=run_id,
        model=put(step.model.model_dump()),
        reply=step.reply and put(step.reply.model_dump(exclude_defaults=True)),
        response=store.content.put(response) if response and step.reply else None,
        **{name: getattr(step, name) for name in _STEP_COLUMNS},
        **{column: getattr(step.usage, name) for name, column in USAGE_COLUMNS.items()},
    )
    for call in step.calls:
        proposal = put(call.model_dump(include={"call_id", "name", "arguments"}))
        result = call.result and put(call.result.model_dump(exclude_defaults=True))
        database.insert("calls", step=step_id, proposal=proposal, key=str(uuid.uuid4()), result=result)
    for attempt in step.attempts:
        body = store.content.put(response) if response and not step.reply and attempt is step.attempts[-1] else None
        database.insert(
            "attempts", **attempt.model_dump() | {"error": visible(attempt.error)}, step=step_id, response=body
        )
    for action in step.actions:
        details = put(action.model_dump(exclude={"kind"}, exclude_defaults=True))
        database.insert("actions", step=step_id, kind=action.kind, details=details, at=step.started_at)
    return step_id


def set_head(store: Store, run_id: str, head: int | None, key: str) -> None:
    """Steps that it replaces go, unless a branch has them."""
    earlier = store.runs.head(run_id)
    with store.database.writing(run_id):
        store.database.update("runs", run_id, {"head": head, "import_key": key})
        drop_unshared_steps(store.database, earlier)
