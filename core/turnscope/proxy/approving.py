"""Putting the calls of a held reply to the gate, and mending the history around those that the agent never saw."""

import asyncio
import json
from collections.abc import Callable, Sequence
from pathlib import Path

from turnscope.approvals.gate import Gate
from turnscope.approvals.rules import Proposal, suggested_rule
from turnscope.protocols import protocol_of
from turnscope.protocols.editing import apply_edits
from turnscope.protocols.rewriting import completion_in, rewritten
from turnscope.protocols.wire import ReplyChange
from turnscope.proxy.overlay import items_of
from turnscope.proxy.transcript import Transcript, results_in, with_calls
from turnscope.trajectory import jsontext
from turnscope.trajectory.actions import Action
from turnscope.trajectory.agent import Rule
from turnscope.trajectory.approvals import Approval, Decision
from turnscope.trajectory.base import Json, TurnscopeError
from turnscope.trajectory.blocks import Block, Kind, Part
from turnscope.trajectory.edits import AddMessage
from turnscope.trajectory.events import CallFinished
from turnscope.trajectory.steps import Step, ToolCall, ToolResult
from turnscope.trajectory.summaries import describe_rule


class StopRequestedError(Exception):
    pass


class Approver:
    def __init__(self, gate: Gate, transcript: Transcript, save_rule: Callable[[Rule], Path]) -> None:
        self._gate, self._transcript, self._save_rule = gate, transcript, save_rule

    async def decided(self, step: Step, blocks: Sequence[Block]) -> Step:
        """Every call gets a decision, and each that is not allowed its result."""
        schemas = {block.name: block.schema for block in blocks if block.kind is Kind.TOOL}
        tasks = [asyncio.create_task(self._decided(step, call, schemas.get(call.name))) for call in step.calls]
        try:
            return with_calls(step, await asyncio.gather(*tasks))
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def _decided(self, step: Step, call: ToolCall, schema: str | None) -> ToolCall:
        recorder, given = self._transcript.recorder, jsontext.parse_object(call.arguments)
        # Some tools take free text, and a model's JSON can be broken. People and rules get it as one field.
        proposal = Proposal(call.name, {"input": call.arguments} if given is None else given)

        async def describe() -> Approval:
            return Approval(
                id=0,
                run=self._transcript.run_id,
                step=step.number,
                tool=call.name,
                arguments=jsontext.compact(proposal.arguments) if given is None else call.arguments,
                said=step.reply.text if step.reply else "",
                parameters=schema if given is not None and jsontext.parse_object(schema or "") else "{}",
                rule=suggested_rule(proposal),
            )

        decision = await self._gate.decide(call, proposal, describe, is_question=False)
        if rule := decision.rule:
            recorder.action(step, Action(kind="rule", text=self._saved(rule), call=step.calls.index(call)))
        if decision.allows and decision.arguments is not None:
            edited = json.loads(decision.arguments)
            if self._gate.permission(Proposal(call.name, edited)) == "deny":
                decision = Decision(choice="deny", by="rule")
            elif given is None and isinstance(edited.get("input"), str):
                decision = decision.model_copy(update={"arguments": edited["input"]})
        call = recorder.decision(call, decision)
        if decision.choice == "stop":
            raise StopRequestedError
        if decision.allows:
            return recorder.call_started(call)
        call = recorder.result(call, result := _instead(call, decision))
        self._transcript.listener(CallFinished(step=step.number, call=call, result=result))
        return call

    def _saved(self, rule: Rule) -> str:
        try:
            return f"Saved in {self._save_rule(rule)}: {describe_rule(rule)}."
        except TurnscopeError as error:
            return f"For this run only: {describe_rule(rule)}. It was not saved. {error}"


def changes_for_the_agent(step: Step) -> dict[int, str | None]:
    decided = ((at, call.decision) for at, call in enumerate(step.calls) if call.decision)
    return {at: each.arguments if each.allows else None for at, each in decided if each.arguments or not each.allows}


def with_withheld_calls(body: Json, step: Step, response: bytes) -> Json:
    """`body` follows a step of which the agent saw only some calls. The model gets its whole turn back."""
    protocol, changes = protocol_of(step.model), changes_for_the_agent(step)
    items = items_of(step.model, body)
    last_call = max((item.index for item in items if any(b.kind is Kind.CALL for b in item.blocks)), default=None)
    if None not in changes.values() or last_call is None:
        return body
    start, end = last_call, last_call + 1
    while start > 0 and items[start - 1].role() is Part.MODEL:
        start -= 1
    while end < len(items) and items[end].role() in (Part.MODEL, Part.RESULTS):
        end += 1
    turn = [block for item in items[start:end] for block in item.blocks]
    unanswered = [
        call if at in changes and changes[at] is None else call.model_copy(update={"result": None})
        for at, call in enumerate(step.calls)
    ]
    results = results_in(with_calls(step, unanswered), turn)
    if not results:
        return body  # The agent has moved on without that turn.

    edits = {at: arguments for at, arguments in changes.items() if arguments is not None}
    completion = completion_in(step.model, rewritten(step.model, response, ReplyChange(edits)))
    calls = [
        call.model_copy(update={"result": results.get(at) or unanswered[at].result})
        for at, call in enumerate(completion.calls)
    ]
    history = [item.value for item in items]
    mended = protocol.next_request(body | {protocol.history_field: history[:start]}, completion.reply, calls)
    if remarks := [AddMessage(text=block.text) for block in turn if block.kind is Kind.USER]:
        mended = apply_edits(mended, step.model, remarks).body
    return protocol.extended(mended, history[end:])


def _instead(call: ToolCall, decision: Decision) -> ToolResult:
    if decision.choice == "answer":
        return ToolResult(text=decision.text, outcome="answered")
    who = "The agent's permissions" if decision.by == "rule" else "The user"
    reason = f" Reason: {decision.text}" if decision.text.strip() else ""
    return ToolResult(text=f"{who} denied this call to {call.name}, so it did not run.{reason}", outcome="denied")
