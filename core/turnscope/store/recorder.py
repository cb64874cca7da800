"""Writing a run's events. Each method is one commit, made before anyone acts on the event."""

import json
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from turnscope.protocols.base import Completion
from turnscope.store import Store
from turnscope.store.bodies import BodyWriter
from turnscope.store.steps import USAGE_COLUMNS
from turnscope.trajectory.approvals import Decision
from turnscope.trajectory.edits import AppliedEdit
from turnscope.trajectory.models import Model
from turnscope.trajectory.steps import Attempt, Step, ToolCall, ToolResult
from turnscope.trajectory.text import visible


@dataclass(frozen=True)
class Exchange:
    """The wire's side of a successful attempt. Its headers hold no credentials."""

    request_headers: Mapping[str, str]
    response_headers: Mapping[str, str]
    response: bytes
    started_at: float
    first_byte_at: float | None
    ended_at: float


class Recorder:
    def __init__(self, store: Store, run_id: str) -> None:
        self._database, self._content, self._run_id = store.database, store.content, run_id
        self._bodies = BodyWriter(store.content)

    def request(self, previous: Step | None, model: Model, body: bytes, edits: Sequence[AppliedEdit] = ()) -> Step:
        number, now = previous.number + 1 if previous else 1, time.time()
        try:
            with self._database.writing(self._run_id):
                request = self._bodies.write(body)
                step_id = self._database.insert(
                    "steps",
                    previous=previous and previous.id,
                    number=number,
                    run=self._run_id,
                    model=self._content.put_value(model.model_dump()),
                    edits=self._content.put_value([edit.model_dump() for edit in edits]) if edits else None,
                    request=request,
                    started_at=now,
                )
                self._database.update("runs", self._run_id, {"head": step_id})
        except BaseException:
            self._bodies.forget()
            raise
        return Step(
            id=step_id, number=number, run=self._run_id, model=model, request=request, edits=edits, started_at=now
        )

    def draft(self, text: str) -> None:
        with self._database.writing(self._run_id):
            self._database.update("runs", self._run_id, {"draft": json.dumps(text)})

    def failed_attempt(self, step: Step, attempt: Attempt, response: bytes) -> None:
        with self._database.writing(self._run_id):
            self._database.insert(
                "attempts",
                **attempt.model_dump() | {"error": visible(attempt.error)},
                step=step.id,
                response=self._content.put(response) if response else None,
            )
            self._database.update("runs", self._run_id, {"draft": None})

    def reply(self, step: Step, completion: Completion, exchange: Exchange, cost: float | None) -> Step:
        put = self._content.put_value
        timing = {"started_at": exchange.started_at, "ended_at": exchange.ended_at, "cost": cost}
        with self._database.writing(self._run_id):
            columns = {
                "request_headers": put(dict(exchange.request_headers)),
                "response_headers": put(dict(exchange.response_headers)),
                "response": self._content.put(exchange.response),
                "reply": put(completion.reply.model_dump(exclude_defaults=True)),
                "first_byte_at": exchange.first_byte_at,
            }
            usage = {column: getattr(completion.usage, name) for name, column in USAGE_COLUMNS.items()}
            self._database.update("steps", step.id, columns | usage | timing)
            self._database.update("runs", self._run_id, {"draft": None})
            calls = []
            for call in completion.calls:
                proposal = put(call.model_dump(include={"call_id", "name", "arguments"}))
                row_id = self._database.insert("calls", step=step.id, proposal=proposal)
                calls.append(call.model_copy(update={"id": row_id}))
        outcome = {"reply": completion.reply, "calls": tuple(calls), "usage": completion.usage}
        return step.model_copy(update=outcome | timing)

    def decision(self, call: ToolCall, decision: Decision) -> ToolCall:
        with self._database.writing(self._run_id):
            stored = self._content.put_value(decision.model_dump(exclude_defaults=True))
            self._database.update("calls", call.id, {"decision": stored})
        return call.model_copy(update={"decision": decision})

    def call_started(self, call: ToolCall, at: float | None = None) -> ToolCall:
        columns = {"started_at": at or time.time()}
        with self._database.writing(self._run_id):
            self._database.update("calls", call.id, columns)
        return call.model_copy(update=columns)

    def result(self, call: ToolCall, result: ToolResult, at: float | None = None) -> ToolCall:
        ended = {"ended_at": at or time.time()}
        with self._database.writing(self._run_id):
            stored = self._content.put_value(result.model_dump(exclude_defaults=True))
            self._database.update("calls", call.id, ended | {"result": stored})
        return call.model_copy(update=ended | {"result": result})

    def take_over(self, step: Step) -> None:
        """Give the run its own copy of an unfinished last step, so that finishing it changes no branch."""
        database = self._database
        with database.writing(self._run_id):
            if step.is_complete or not database.value("SELECT 1 FROM steps WHERE previous = ?", step.id):
                return

            def copy(table: str, where: str, **changes: int) -> list[int]:
                rows = database.rows(f"SELECT * FROM {table} WHERE {where} = ? ORDER BY id", step.id)
                return [database.insert(table, **dict(row) | {"id": None} | changes) for row in rows]

            (own,) = copy("steps", "id")
            copy("calls", "step", step=own)
            copy("attempts", "step", step=own)
            database.update("runs", self._run_id, {"head": own})
