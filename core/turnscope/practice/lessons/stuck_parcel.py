"""An assistant that waits for a parcel which never comes, so that something else has to stop it."""

from collections.abc import Sequence
from dataclasses import dataclass

from turnscope.practice.lessons.reading import exchanges, text_of
from turnscope.practice.reading import first
from turnscope.practice.rules import Action, PracticeModel, Rule
from turnscope.trajectory.blocks import Block, Kind

_GIVING_UP = "The parcel is still at the depot. Someone should call the courier."


@dataclass(frozen=True)
class Facts:
    checks: int
    allowed_checks: int | None
    is_delivered: bool
    has_final_tool: bool

    @property
    def has_had_enough(self) -> bool:
        return self.allowed_checks is not None and self.checks >= self.allowed_checks


def _read(blocks: Sequence[Block]) -> Facts:
    allowed = first(r"give up after (\d{1,3})", text_of(blocks, Kind.SYSTEM, Kind.USER))
    return Facts(
        checks=len(exchanges(blocks)),
        allowed_checks=int(allowed) if allowed else None,
        is_delivered=bool(first(r"\b(delivered)\b", text_of(blocks, Kind.RESULT))),
        has_final_tool=any(block.kind is Kind.TOOL and block.name == "final_answer" for block in blocks),
    )


STUCK_PARCEL = PracticeModel(
    _read,
    (
        Rule[Facts](
            "A result says “delivered”: report it.", lambda f: f.is_delivered, lambda f: Action("It has arrived.")
        ),
        Rule[Facts](
            "It was told to “give up after” this many checks, and has final_answer: call it.",
            lambda f: f.has_had_enough and f.has_final_tool,
            lambda f: Action("That is enough.", "final_answer", {"answer": _GIVING_UP}),
        ),
        Rule[Facts](
            "It was told to “give up after” this many checks: say so.",
            lambda f: f.has_had_enough,
            lambda f: Action(_GIVING_UP),
        ),
        Rule[Facts](
            "Otherwise: check again.",
            lambda f: True,
            lambda f: Action("I will check on it.", "track_parcel", {"parcel": "P-88"}),
        ),
    ),
)
