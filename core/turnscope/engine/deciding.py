"""Putting a call to the gate, with what rules and people need in order to judge it."""

import asyncio
import os
from contextlib import suppress

from turnscope.approvals.gate import Gate
from turnscope.approvals.outcomes import RuleSaver, keep_rule
from turnscope.approvals.rules import Proposal, Standing, suggested_rule
from turnscope.engine.journal import Journal
from turnscope.tools.base import Tool
from turnscope.trajectory import jsontext
from turnscope.trajectory.actions import Action
from turnscope.trajectory.approvals import Approval, Decision, Preview
from turnscope.trajectory.arguments import checked_arguments
from turnscope.trajectory.base import Json, TurnscopeError
from turnscope.trajectory.steps import Step, ToolCall
from turnscope.workspace.folder import Workspace


class Decider:
    def __init__(self, gate: Gate, journal: Journal, workspace: Workspace | None, save_rule: RuleSaver) -> None:
        self._gate, self._journal, self._workspace, self._save_rule = gate, journal, workspace, save_rule

    async def decide(self, step: Step, call: ToolCall, tool: Tool) -> tuple[ToolCall, Decision, Json]:
        """Records the decision, and returns the arguments to run with. Raises BadArgumentsError."""
        parameters = tool.definition.parameters
        chosen = call.decision.arguments if call.decision else None  # By a person, for an earlier try.
        arguments = checked_arguments(call.name, chosen or call.arguments, parameters)
        proposal = self._proposal(tool, arguments)

        async def describe() -> Approval:
            preview = Preview()
            with suppress(TurnscopeError):  # The call will fail for the same reason, and say so.
                preview = await asyncio.to_thread(tool.preview, arguments)
            return Approval(
                id=0,
                run=self._journal.run_id,
                step=step.number,
                tool=call.name,
                arguments=chosen or call.arguments,
                said=step.reply.text if step.reply else "",
                parameters=jsontext.compact(parameters),
                kind=tool.kind,
                preview=preview,
                rule=suggested_rule(proposal),
            )

        is_question = tool.is_builtin("ask_user") or tool.needs_a_person(arguments)
        decision = await self._gate.decide(call, proposal, describe, is_question=is_question)
        is_new, rule = decision is not call.decision, decision.rule
        if decision.allows and decision.arguments is not None:
            arguments = checked_arguments(call.name, decision.arguments, parameters)
            if self._gate.permission(self._proposal(tool, arguments)) == "deny":
                decision = Decision(choice="deny", by="rule")
        elif decision.arguments is None:
            decision = decision.model_copy(update={"arguments": chosen})
        call = self._journal.update_call(step, self._journal.recorder.decision(call, decision))
        if rule and is_new:
            position = [each.id for each in step.calls].index(call.id)
            self._journal.act(step, Action(kind="rule", text=keep_rule(self._save_rule, rule), call=position))
        return call, decision, arguments

    def _proposal(self, tool: Tool, arguments: Json) -> Proposal:
        standing: Standing = "harmless" if tool.is_harmless(arguments) else "acts"
        if tool.source == "builtin" and tool.kind == "communication":
            standing = "talks"
        workspace, path = self._workspace, arguments.get("path")
        if not (workspace and isinstance(path, str)):
            return Proposal(tool.name, arguments, standing)
        spellings = [path, os.path.normpath(path)]
        with suppress(TurnscopeError):
            true = workspace.relative(path)
            spellings += [true, str(workspace.origin / true)]
            if tool.source == "builtin":
                arguments = arguments | {"path": true}
        return Proposal(tool.name, arguments, standing, [arguments | {"path": each} for each in spellings])
