"""Turning a reply's tool calls into results: check, gate, run, record."""

import asyncio
from collections.abc import Iterable

from turnscope.approvals.gate import Gate
from turnscope.store.recorder import Recorder
from turnscope.tools.toolbox import Toolbox
from turnscope.trajectory.approvals import Decision
from turnscope.trajectory.arguments import BadArgumentsError, checked_arguments, unknown_tool
from turnscope.trajectory.events import CallFinished, Listener
from turnscope.trajectory.steps import Step, ToolCall, ToolResult

_CUT_OFF = ToolResult(
    text="Error: this call was not run, because the reply was cut off before its end. Try a shorter one.",
    outcome="not_run",
)


class StopRequestedError(Exception):
    """A person answered an approval with "stop the run"."""


class CallRunner:
    def __init__(self, toolbox: Toolbox, gate: Gate, recorder: Recorder, listener: Listener) -> None:
        self._toolbox, self._gate, self._recorder, self._listener = toolbox, gate, recorder, listener

    async def complete(self, step: Step, offered: Iterable[str]) -> Step:
        """Give every call of the step a result. Only the tools that the request `offered` can run."""
        available = [name for name in offered if name in self._toolbox.definitions]
        tasks = [asyncio.create_task(self._completed(step, call, available)) for call in step.calls]
        try:
            return step.model_copy(update={"calls": tuple(await asyncio.gather(*tasks))})
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def _completed(self, step: Step, call: ToolCall, available: list[str]) -> ToolCall:
        if call.result:
            return call
        async with self._toolbox.turn:
            call, result = await self._result(step, call, available)
        call = self._recorder.result(call, result)
        self._listener(CallFinished(step=step.number, call=call, result=result))
        return call

    async def _result(self, step: Step, call: ToolCall, available: list[str]) -> tuple[ToolCall, ToolResult]:
        if step.reply and step.reply.cut_off:
            return call, _CUT_OFF
        if call.name not in available:
            return call, unknown_tool(call.name, available)
        tool = self._toolbox.definitions[call.name]
        try:
            arguments = checked_arguments(call.name, call.arguments, tool.parameters)
            decision = await self._gate.decide(step, call, tool)
            if decision.arguments is None and call.started_at is not None and call.decision:
                # Arguments that a person chose for an interrupted try still stand.
                decision = decision.model_copy(update={"arguments": call.decision.arguments})
            call = self._recorder.decision(call, decision)
            if not decision.allows:
                return call, _without_running(call, decision)
            if decision.arguments is not None:
                arguments = checked_arguments(call.name, decision.arguments, tool.parameters)
        except BadArgumentsError as error:
            return call, ToolResult(text=f"Error: {error}", outcome="bad_arguments")

        call = self._recorder.call_started(call)
        result = await self._toolbox.call(call.name, arguments)
        if decision.arguments is None:
            return call, result
        # The history keeps the call as the model made it, so the result has to tell it what ran.
        told = f"[The user changed the arguments to {decision.arguments} before this ran.]\n{result.text}"
        return call, result.model_copy(update={"text": told, "output": result.output or result.text})


def _without_running(call: ToolCall, decision: Decision) -> ToolResult:
    if decision.choice == "stop":
        raise StopRequestedError
    if decision.choice == "answer":
        return ToolResult(text=decision.text, outcome="answered")
    reason = f" Reason: {decision.text}" if decision.text else ""
    if call.started_at is not None:
        text = f"Error: {call.name} was interrupted and was not run again. It may have taken effect.{reason}"
        return ToolResult(text=text, outcome="error")
    who = "The agent's permissions" if decision.by == "rule" else "The user"
    return ToolResult(text=f"{who} denied this call to {call.name}, so it did not run.{reason}", outcome="denied")
