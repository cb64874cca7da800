"""What the lessons' models all read from a request."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

from turnscope.trajectory.blocks import Block, Kind


@dataclass(frozen=True)
class Exchange:
    """A call, with the result that the context shows for it."""

    tool: str | None
    arguments: str
    result: str

    def argument(self, name: str) -> object:
        try:
            arguments = json.loads(self.arguments)
        except ValueError:
            return None
        return arguments.get(name) if isinstance(arguments, dict) else None


def exchanges(blocks: Sequence[Block]) -> list[Exchange]:
    calls: dict[str | None, Block] = {}
    found = []
    for block in blocks:
        if block.kind is Kind.CALL:
            calls[block.call_id] = block
        elif block.kind is Kind.RESULT and (call := calls.get(block.call_id)):
            found.append(Exchange(call.name, call.text, block.text))
    return found


def text_of(blocks: Sequence[Block], *kinds: Kind) -> str:
    return "\n".join(block.text for block in blocks if block.kind in kinds)
