"""Changing an Anthropic Messages reply before an agent gets it."""

from turnscope.protocols.alternating import object_arguments
from turnscope.protocols.base import Completion
from turnscope.protocols.native import as_object, objects
from turnscope.protocols.wire import ReplyChange, Wire, respell
from turnscope.trajectory.base import Json


def rewrite(wire: Wire, _: Completion, change: ReplyChange) -> None:
    if wire.is_stream:
        wire.values = _events(wire.values, change)
        return
    content = objects(wire.values[0].get("content"))
    calls = [block for block in content if block.get("type") == "tool_use"]
    for block in content:
        respell([block] if block.get("type") == "text" else [], "text", change.text)
    for position, arguments in change.arguments.items():
        if arguments is None:
            content = [block for block in content if block is not calls[position]]
        else:
            calls[position]["input"] = object_arguments(arguments)
    wire.values[0]["content"] = content


def _events(events: list[Json], change: ReplyChange) -> list[Json]:
    starts = [event for event in events if event.get("type") == "content_block_start"]
    calls = [event["index"] for event in starts if event["content_block"].get("type") == "tool_use"]
    changed = {calls[position]: arguments for position, arguments in change.arguments.items()}
    for start in starts:
        if start["content_block"].get("type") == "text":
            deltas = (as_object(event.get("delta")) for event in events if event.get("index") == start["index"])
            respell([start["content_block"], *deltas], "text", change.text)
    kept = []
    for event in events:
        index, kind = event.get("index"), event.get("type")
        if index is None:
            kept.append(event)
            continue
        # Clients put each block at its index in a list, so there may be no gap.
        moved = {"index": index - sum(gone < index for gone, arguments in changed.items() if arguments is None)}
        if index not in changed or (changed[index] is not None and kind == "content_block_stop"):
            kept.append(event | moved)
        elif changed[index] is not None and kind == "content_block_start":
            delta = {"type": "input_json_delta", "partial_json": changed[index]}
            kept.append(event | moved | {"content_block": event["content_block"] | {"input": {}}})
            kept.append({"type": "content_block_delta", **moved, "delta": delta})
    return kept
