"""A clerk who prices an order in one call, as the stages of a workflow, or as an agent with a catalogue."""

import re

from turnscope.practice.patterns.quoting import amount_in, order_in
from turnscope.practice.patterns.reading import Told, asked, model
from turnscope.practice.reading import first
from turnscope.practice.rules import Action, Rule


def _items(told: Told) -> str:
    return "Items: " + ", ".join(f"{count} {item}" for count, item in order_in(told.task))


def _from_the_list(told: Told, text: str) -> str:
    listed, total = dict(re.findall(r"([a-z]+) (\d{1,6})\b", told.system)), 0
    for count, item in order_in(text):
        if item not in listed:
            return f"I have no price for a {item}."
        total += count * int(listed[item])
    return f"That comes to {total} euros."


def _from_the_catalogue(told: Told) -> Action:
    results, total = iter(told.results), 0.0
    for count, item in order_in(told.task):
        result = next(results, None)
        while result and (other := first(r"look up (\w+)", result)):
            item, result = other, next(results, None)
        if result is None:
            return told.call(f"I need the price of a {item}.", "price_of", item=item)
        if (price := amount_in(result)) is None:
            return Action(f"I have no price for a {item}.")
        total += count * price
    return Action(f"That comes to {total:g} euros.")


QUOTE_DESK = model(
    asked("list the items", "list each number and item in the task", _items),
    asked("price the items", "price them from the list", lambda told: _from_the_list(told, told.last("Result"))),
    asked("write to the customer", "put the result in a letter", lambda told: f"Thank you. {told.last('Result')}"),
    Rule(
        "If there is an order and a catalogue, look up each item, and whatever a result says to “look up”.",
        lambda told: order_in(told.task) and told.tools,
        _from_the_catalogue,
    ),
    Rule(
        "If there is an order, price it from the list in the system prompt.",
        lambda told: order_in(told.task),
        lambda told: Action(_from_the_list(told, told.task)),
    ),
)
