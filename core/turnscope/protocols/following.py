"""The request that follows a step in its lane."""

from turnscope.protocols import protocol_of
from turnscope.trajectory.base import Json
from turnscope.trajectory.edits import AddMessage
from turnscope.trajectory.steps import Step


def following_request(body: Json, step: Step) -> Json:
    """`body` is the step's own request, with its whole history."""
    assert step.reply is not None
    protocol = protocol_of(step.model)
    body = protocol.next_request(body, step.reply, step.calls)
    return protocol.edited(body, [AddMessage(text=step.rejection)]) if step.rejection else body
