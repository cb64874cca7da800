"""Models that sort a customer's message, or read it for several things at once."""

import re

from turnscope.practice.patterns.reading import Told, asked, model

_STEM = 5
_ANGRY = ("again", "twice", "angry", "worst", "unacceptable")
_URGENT = ("today", "now", "urgent", "tomorrow")


def _stems(text: str) -> set[str]:
    return {word[:_STEM] for word in re.findall(r"[a-z]{4,}", text.lower())}


def _route(told: Told) -> str:
    routes = re.findall(r"^- ([\w-]+):?(.*)", told.prompt, re.MULTILINE)
    shared = {name: len(_stems(f"{name} {when}") & _stems(told.task)) for name, when in routes}
    return max(shared, key=shared.__getitem__) if any(shared.values()) else "I cannot tell."


def _order(told: Told) -> str:
    return found[0].lower() if (found := re.search(r"order \d+", told.task, re.IGNORECASE)) else "your order"


def _mentions(told: Told, words: tuple[str, ...]) -> bool:
    return not set(words).isdisjoint(re.findall(r"\w+", told.task.lower()))


ROUTING = model(
    asked("choose the route", "name the route that shares most words with the task", _route),
    asked("the charge", "promise a refund", lambda told: f"We will refund the extra charge on {_order(told)}."),
    asked("the parcel", "promise to trace it", lambda told: f"We are tracing the parcel for {_order(told)}."),
    asked("a person", "pass the message on", lambda _: "A colleague will write to you."),
)
PARALLEL = model(
    asked("combine", "put the results on one line", lambda told: f"Ticket: {'; '.join(told.under('Result'))}."),
    asked("which order", "find its number", lambda told: f"about {_order(told)}"),
    asked(
        "mood",
        f"say “upset” if the task has one of: {', '.join(_ANGRY)}",
        lambda told: "upset" if _mentions(told, _ANGRY) else "calm",
    ),
    asked(
        "how urgent",
        f"say “urgent” if the task has one of: {', '.join(_URGENT)}",
        lambda told: "urgent" if _mentions(told, _URGENT) else "can wait",
    ),
)
