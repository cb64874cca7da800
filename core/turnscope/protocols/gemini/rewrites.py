"""Changing a Gemini reply before an agent gets it."""

from turnscope.protocols.alternating import object_arguments
from turnscope.protocols.base import Completion
from turnscope.protocols.native import as_object, objects
from turnscope.protocols.wire import ReplyChange, Wire, respell


def rewrite(wire: Wire, _: Completion, change: ReplyChange) -> None:
    candidates = (each for value in wire.values for each in objects(value.get("candidates")) if not each.get("index"))
    contents = [as_object(candidate.get("content")) for candidate in candidates]
    parts = [part for content in contents for part in objects(content.get("parts"))]
    respell((part for part in parts if not part.get("thought")), "text", change.text)
    calls = [part for part in parts if isinstance(part.get("functionCall"), dict)]
    gone = [calls[position] for position, arguments in change.arguments.items() if arguments is None]
    for position, arguments in change.arguments.items():
        if arguments is not None:
            calls[position]["functionCall"]["args"] = object_arguments(arguments)
    for content in contents if gone else ():
        kept = [part for part in objects(content.get("parts")) if not any(part is each for each in gone)]
        content["parts"] = kept or [{"text": ""}]
