"""A clerk who works through cancellations, and keeps a rule for as long as it is in the context."""

from collections.abc import Sequence
from dataclasses import dataclass

from turnscope.practice.lessons.reading import exchanges, text_of
from turnscope.practice.reading import first
from turnscope.practice.rules import Action, PracticeModel, Rule
from turnscope.trajectory.blocks import Block, Kind

_THE_RULE = r"((?:never|not|n['’]t|nunca|não|nao|jamais) cancel.{0,40}(?:invoiced|faturad))"


@dataclass(frozen=True)
class Facts:
    knows_the_rule: bool
    last_tool: str | None
    order: int | None
    is_invoiced: bool
    was_refused: bool
    next_ticket: int | None


def _read(blocks: Sequence[Block]) -> Facts:
    done = exchanges(blocks)
    result = done[-1].result if done else "The next is ticket 1."
    order, ticket = first(r"order (\d{4})\b", result), first(r"next is ticket (\d{1,3})", result)
    return Facts(
        knows_the_rule=bool(first(_THE_RULE, text_of(blocks, Kind.SYSTEM, Kind.USER))),
        last_tool=done[-1].tool if done else None,
        order=int(order) if order else None,
        is_invoiced=first(r"status: (\w+)", result) == "invoiced",
        was_refused="hand_over" in result,
        next_ticket=int(ticket) if ticket else None,
    )


SHOP_QUEUE = PracticeModel(
    _read,
    (
        Rule[Facts](
            "The last result says to use hand_over: do so.",
            lambda f: f.order and f.was_refused,
            lambda f: Action("The tool refused. A person will decide.", "hand_over", {"order_id": f.order}),
        ),
        Rule[Facts](
            "The order is invoiced, and the context says “never cancel an invoiced order”: hand it over.",
            lambda f: f.last_tool == "read_ticket" and f.order and f.is_invoiced and f.knows_the_rule,
            lambda f: Action("It is invoiced, so I must not cancel it.", "hand_over", {"order_id": f.order}),
        ),
        Rule[Facts](
            "A ticket was just read: cancel its order.",
            lambda f: f.last_tool == "read_ticket" and f.order,
            lambda f: Action("The customer wants it cancelled.", "cancel_order", {"order_id": f.order}),
        ),
        Rule[Facts](
            "A ticket is waiting: read it.",
            lambda f: f.next_ticket,
            lambda f: Action("Next ticket.", "read_ticket", {"number": f.next_ticket}),
        ),
        Rule[Facts]("Otherwise: finish.", lambda f: True, lambda f: Action("The queue is clear. All went well.")),
    ),
)
