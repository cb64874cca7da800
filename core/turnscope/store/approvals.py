"""Approvals are rows, so that any window or terminal can answer one."""

import time

from turnscope.store.content import Content
from turnscope.store.database import Database
from turnscope.trajectory.approvals import Approval, Decision
from turnscope.trajectory.steps import Step, ToolCall

_WAITING = """
    SELECT approvals.id, approvals.run, question, proposal, reply, number
    FROM approvals
    JOIN runs ON runs.id = approvals.run AND runs.status IN ('running', 'waiting')
    JOIN calls ON calls.id = approvals.call
    JOIN steps ON steps.id = calls.step
    WHERE state = 'waiting' ORDER BY approvals.id
"""


class Approvals:
    def __init__(self, database: Database, content: Content) -> None:
        self._database, self._content = database, content

    def ask(self, run_id: str, step: Step, call: ToolCall, parameters: str) -> Approval:
        question = {"parameters": parameters, "may_have_run": call.started_at is not None}
        with self._database.writing(run_id):
            approval_id = self._database.insert(
                "approvals",
                call=call.id,
                run=run_id,
                state="waiting",
                question=self._content.put_value(question),
                asked_at=time.time(),
            )
        said = step.reply.text if step.reply else ""
        place = {"id": approval_id, "run": run_id, "step": step.number}
        return Approval.model_validate(
            place | question | {"tool": call.name, "arguments": call.arguments, "said": said}
        )

    def waiting(self) -> list[Approval]:
        """What live runs are waiting for, oldest first."""
        with self._database.reading():
            rows = self._database.rows(_WAITING)
            values = self._content.values(row[name] for row in rows for name in ("question", "proposal", "reply"))
        return [
            Approval(
                id=row["id"],
                run=row["run"],
                step=row["number"],
                tool=values[row["proposal"]]["name"],
                arguments=values[row["proposal"]]["arguments"],
                said=values[row["reply"]].get("text", ""),
                **values[row["question"]],
            )
            for row in rows
        ]

    def answer(self, approval: Approval, decision: Decision) -> bool:
        """The first answer counts. False if another came first, or the run no longer asks."""
        with self._database.writing(approval.run):
            if self._database.value("SELECT state FROM approvals WHERE id = ?", approval.id) != "waiting":
                return False
            stored = self._content.put_value(decision.model_dump(exclude_defaults=True))
            answer = {"state": "answered", "decision": stored, "answered_at": time.time()}
            self._database.update("approvals", approval.id, answer)
        return True

    def decision(self, approval: Approval) -> Decision | None:
        stored = self._database.value("SELECT decision FROM approvals WHERE id = ?", approval.id)
        return None if stored is None else Decision.model_validate(self._content.value(stored))

    def withdraw(self, run_id: str) -> None:
        with self._database.writing(run_id):
            self._database.change(
                "UPDATE approvals SET state = 'withdrawn' WHERE run = ? AND state = 'waiting'", run_id
            )
