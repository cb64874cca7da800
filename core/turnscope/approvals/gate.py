"""The gate that every valid tool call passes. No answer never means yes."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Literal

from turnscope.store import Store
from turnscope.trajectory import jsontext
from turnscope.trajectory.agent import Agent
from turnscope.trajectory.approvals import Approval, Decision
from turnscope.trajectory.runs import Trajectory
from turnscope.trajectory.steps import Step, ToolCall
from turnscope.trajectory.tools import ToolDefinition

Mode = Literal["ask", "all", "none"]
Prompter = Callable[[Approval], Awaitable[Decision | None]]
"""Asks someone. It is cancelled if an answer arrives another way; None leaves the call waiting."""

_POLL_SECONDS = 0.03


class Gate:
    def __init__(self, store: Store, trajectory: Trajectory, mode: Mode, prompter: Prompter | None) -> None:
        self._store, self._mode, self._prompter = store, mode, prompter
        self._run_id = trajectory.run.id
        self._agent: Agent = trajectory.setup.agent
        self._one_prompt = asyncio.Lock()
        self._waiting = 0
        self._is_stopping = False
        # A permission given to a parent does not pass to its branches.
        self._allowed = {
            call.name
            for step in trajectory.steps
            if step.run == self._run_id
            for call in step.calls
            if call.decision and call.decision.choice == "allow_for_run"
        }

    async def decide(self, step: Step, call: ToolCall, tool: ToolDefinition) -> Decision:
        permission = self._agent.permission(call.name)
        if permission == "deny":
            return Decision(choice="deny", by="rule")
        # A call that was under way when its run died may have had its effect, so only a person repeats it.
        if call.started_at is None:
            if permission == "allow":
                return Decision(choice="allow", by="rule")
            if call.name in self._allowed:
                return Decision(choice="allow", by="earlier")
        if self._mode != "ask":
            return Decision(choice="allow" if self._mode == "all" and call.started_at is None else "deny", by="flag")

        approval = self._store.approvals.ask(self._run_id, step, call, jsontext.compact(tool.parameters))
        self._count_waiting(+1)
        try:
            return await self._answer_to(approval)
        finally:
            self._count_waiting(-1)

    def _count_waiting(self, change: int) -> None:
        self._waiting += change
        self._store.runs.set_waiting(self._run_id, "approval" if self._waiting else None)

    async def _answer_to(self, approval: Approval) -> Decision:
        prompt = asyncio.create_task(self._prompt(approval))
        try:
            while (decision := self._stored_answer(approval)) is None:
                if prompt.done():
                    prompt.result()  # A prompter that raised must not leave the run waiting.
                await asyncio.sleep(_POLL_SECONDS)
            return decision
        finally:
            prompt.cancel()
            await asyncio.gather(prompt, return_exceptions=True)

    def _stored_answer(self, approval: Approval) -> Decision | None:
        if approval.tool in self._allowed and not approval.may_have_run:
            self._store.approvals.answer(approval, Decision(choice="allow", by="earlier"))
        decision = self._store.approvals.decision(approval)
        if decision and decision.choice == "allow_for_run":
            self._allowed.add(approval.tool)
        self._is_stopping |= decision is not None and decision.choice == "stop"
        return decision

    async def _prompt(self, approval: Approval) -> None:
        async with self._one_prompt:
            if self._prompter is None or self._stored_answer(approval) or self._is_stopping:
                return
            if decision := await self._prompter(approval):
                self._store.approvals.answer(approval, decision)
                self._stored_answer(approval)  # Before the next prompt, which this answer may settle.
