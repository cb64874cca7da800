"""Changing a Chat Completions reply before an agent gets it."""

from turnscope.protocols.base import Completion
from turnscope.protocols.native import as_object, objects
from turnscope.protocols.wire import ReplyChange, Wire, respell
from turnscope.trajectory.base import Json


def rewrite(wire: Wire, completion: Completion, change: ReplyChange) -> None:
    choices = [choice for value in wire.values for choice in objects(value.get("choices")) if not choice.get("index")]
    said = [as_object((wire.is_stream and choice.get("delta")) or choice.get("message")) for choice in choices]
    respell(said, "content", change.text)
    if not change.arguments:
        return
    calls: list[Json] = []
    for position, call in enumerate(completion.reply.native["tool_calls"]):
        if (arguments := change.arguments.get(position, call["function"]["arguments"])) is not None:
            place = {"index": len(calls)} if wire.is_stream else {}
            calls.append(place | call | {"function": call["function"] | {"arguments": arguments}})
    calling = [piece for piece in said if piece.pop("tool_calls", None)]
    calling[0]["tool_calls"] = calls
