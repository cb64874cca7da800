"""The agent loop. It carries on from whatever is stored, so new runs, forks and resumes are alike."""

import json
from dataclasses import dataclass

from turnscope.engine.asking import Asker
from turnscope.engine.calls import CallRunner
from turnscope.engine.control import RunControl
from turnscope.engine.stopping import limit_reached
from turnscope.protocols import protocol_of
from turnscope.store.recorder import Recorder
from turnscope.trajectory import jsontext
from turnscope.trajectory.events import Listener, StepStarted
from turnscope.trajectory.runs import StopReason, Trajectory


@dataclass
class Loop:
    asker: Asker
    calls: CallRunner
    control: RunControl
    recorder: Recorder
    listener: Listener

    async def run(self, trajectory: Trajectory, request: bytes) -> StopReason:
        """`request` is the last step's. That step may lack its reply, or some of its results."""
        step = trajectory.steps[-1]
        protocol, body = protocol_of(step.model), json.loads(request)
        counted = list(trajectory.steps[trajectory.setup.counted_from : -1])
        while True:
            if step.reply is None:
                self.listener(StepStarted(step=step.number))
                step = await self.asker.reply_to(step, request)
            assert step.reply is not None
            if not step.calls:
                return "answer"

            step = await self.calls.complete(step, protocol.tool_names(body))
            assert step.reply is not None
            if step.number > trajectory.setup.counted_from:
                counted.append(step)
            if reason := limit_reached(trajectory.setup.agent.limits, counted):
                return reason

            await self.control.before_request()
            body = protocol.next_request(body, step.reply, step.calls)
            request = jsontext.encode(body)
            step = self.recorder.request(step, step.model, request)
