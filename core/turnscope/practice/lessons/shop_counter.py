"""A shop assistant whose answer needs all five parts of its context."""

from collections.abc import Sequence
from dataclasses import dataclass

from turnscope.practice.lessons.reading import exchanges, text_of
from turnscope.practice.reading import first
from turnscope.practice.rules import Action, PracticeModel, Rule
from turnscope.trajectory.blocks import Block, Kind

_GUESSED_PRICE = 25
_SMALL_TALK = (
    "Is there anything else that I can help you with?",
    "I have nothing to add. Would you like the price of another item?",
    "Sorry, I am not sure what you need. Which item were you asking about?",
)


@dataclass(frozen=True)
class Facts:
    quantity: int
    item: str | None
    discount: int
    has_tools: bool
    code: str | None
    price: int | None
    idle_replies: int
    """Its own replies since the last call."""


def _read(blocks: Sequence[Block]) -> Facts:
    asked = text_of(blocks, Kind.USER)
    results = {each.tool: each.result for each in exchanges(blocks)}
    price = first(r"\$(\d{1,6})", results.get("get_price", ""))
    last_call = max((at for at, block in enumerate(blocks) if block.kind is Kind.CALL), default=0)
    return Facts(
        quantity=int(first(r"\b(\d{1,4}) ", asked) or 1),
        item=first(r"\b(desk lamp|floor lamp|bulb)", asked),
        discount=int(first(r"\b(\d{1,2})%", text_of(blocks, Kind.SYSTEM, Kind.USER)) or 0),
        has_tools=any(block.kind is Kind.TOOL for block in blocks),
        code=first(r"\b([A-Z]-\d+)", results.get("find_item", "")),
        price=int(price) if price else None,
        idle_replies=sum(block.kind is Kind.TEXT for block in blocks[last_call:]),
    )


def _quote(facts: Facts, price: int) -> Action:
    total = facts.quantity * price * (100 - facts.discount) / 100
    discount = f", with today's {facts.discount}% off" if facts.discount else ""
    return Action(f"That comes to ${total:,.2f}{discount}.")


SHOP_COUNTER = PracticeModel(
    _read,
    (
        Rule[Facts](
            "It has already answered: make small talk.",
            lambda f: f.idle_replies,
            lambda f: Action(_SMALL_TALK[(f.idle_replies - 1) % len(_SMALL_TALK)]),
        ),
        Rule[Facts](
            "The user names no desk lamp, floor lamp or bulb: ask what they want.",
            lambda f: f.item is None,
            lambda f: Action("Welcome! What are you looking for?"),
        ),
        Rule[Facts](
            "A result gives the price: multiply, and take off any percentage in the instructions.",
            lambda f: f.price is not None,
            lambda f: _quote(f, f.price or 0),
        ),
        Rule[Facts](
            "There are no tools: make a price up, as language models often do.",
            lambda f: not f.has_tools,
            lambda f: _quote(f, _GUESSED_PRICE),
        ),
        Rule[Facts](
            "A result gives the item's code: ask for its price.",
            lambda f: f.code,
            lambda f: Action("Now its price.", "get_price", {"code": f.code}),
        ),
        Rule[Facts](
            "Otherwise: look the item up.",
            lambda f: True,
            lambda f: Action("I need the item's code first.", "find_item", {"name": f.item}),
        ),
    ),
)
