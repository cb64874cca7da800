"""An assistant that writes dates the wrong way, until an error tells it the right one."""

from collections.abc import Sequence
from dataclasses import dataclass

from turnscope.practice.lessons.reading import exchanges, text_of
from turnscope.practice.reading import first
from turnscope.practice.rules import Action, PracticeModel, Rule
from turnscope.trajectory.blocks import Block, Kind

_NAMES_THE_FORMAT = r"([YA]{4}-MM-DD|\b\d{4}-\d\d-\d\d|\bISO\b|(?:year|ano)\W+(?:month|m[eê]s)\W+(?:day|dia))"


@dataclass(frozen=True)
class Facts:
    date: str | None
    """As the user wrote it: day, month, year."""
    knows_the_format: bool
    has_tried: bool
    booking: str | None


def _read(blocks: Sequence[Block]) -> Facts:
    told = text_of(blocks, Kind.SYSTEM, Kind.TOOL, Kind.USER, Kind.RESULT)
    return Facts(
        date=first(r"\b(\d\d/\d\d/\d{4})\b", text_of(blocks, Kind.USER)),
        knows_the_format=bool(first(_NAMES_THE_FORMAT, told)),
        has_tried=bool(exchanges(blocks)),
        booking=first(r"\b(BK-\d+)", text_of(blocks, Kind.RESULT)),
    )


def _year_first(date: str | None) -> str:
    return "-".join(reversed((date or "").split("/")))


ROOM_BOOKING = PracticeModel(
    _read,
    (
        Rule[Facts](
            "The user gives no date such as 14/03/2031: ask for one.",
            lambda f: f.date is None,
            lambda f: Action("For which day?"),
        ),
        Rule[Facts](
            "A result has a booking number: report it.",
            lambda f: f.booking,
            lambda f: Action(f"The room is yours on {f.date}. The booking is {f.booking}."),
        ),
        Rule[Facts](
            "Something in the context names the format YYYY-MM-DD, or shows a date in it: use it.",
            lambda f: f.knows_the_format,
            lambda f: Action("The year goes first.", "book_room", {"date": _year_first(f.date)}),
        ),
        Rule[Facts](
            "Otherwise: send the date as the user wrote it.",
            lambda f: True,
            lambda f: Action("I will try again." if f.has_tried else "I will book it.", "book_room", {"date": f.date}),
        ),
    ),
)
