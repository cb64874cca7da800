"""What a live run tells its listener. Anything lasting has been committed by then."""

from collections.abc import Callable

from turnscope.trajectory.actions import Action
from turnscope.trajectory.base import Frozen
from turnscope.trajectory.steps import Attempt, Reply, ToolCall, ToolResult


class StepStarted(Frozen):
    step: int
    lane: str


class TextStreamed(Frozen):
    step: int
    text: str


class AttemptFailed(Frozen):
    step: int
    attempt: Attempt


class Replied(Frozen):
    step: int
    reply: Reply
    calls: tuple[ToolCall, ...]


class CallFinished(Frozen):
    step: int
    call: ToolCall
    result: ToolResult


class CallProgressed(Frozen):
    step: int
    call: ToolCall
    text: str


class Acted(Frozen):
    step: int
    action: Action


Event = StepStarted | TextStreamed | AttemptFailed | Replied | CallProgressed | CallFinished | Acted
Listener = Callable[[Event], None]
