"""The request that follows a step in its lane."""

from turnscope.protocols import protocol_of
from turnscope.protocols.editing import apply_edits
from turnscope.trajectory.base import Json
from turnscope.trajectory.edits import AddMessage
from turnscope.trajectory.steps import Step


def following_request(body: Json, step: Step) -> Json:
    """`body` is the step's own request, with its whole history."""
    assert step.reply is not None
    body = protocol_of(step.model).next_request(body, step.reply, step.calls)
    return apply_edits(body, step.model, [AddMessage(text=step.rejection)]).body if step.rejection else body
