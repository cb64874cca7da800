"""Models that get a quote wrong at first, and put right only what they are told about."""

import re

from turnscope.practice.patterns.quoting import priced
from turnscope.practice.patterns.reading import Told, asked, model
from turnscope.practice.rules import Action

_DELIVERY = re.compile(r"delivery (?:costs|of|is) (\d{1,6})", re.IGNORECASE)
_VALIDITY = re.compile(r"valid for (\d{1,6}) days", re.IGNORECASE)


def _quote(told: Told) -> Action:
    total, known = priced(told, told.task), "\n".join([told.system, *(text for _, text in told.notes), told.prompt])
    if isinstance(total, Action):
        return total
    delivery, days = _DELIVERY.findall(known), _VALIDITY.findall(known)
    text = f"{total + int(delivery[-1]):g} euros, with delivery of {delivery[-1]}" if delivery else f"{total:g} euros"
    return told.answer(f"The order comes to {text}." + (f" Valid for {days[-1]} days." if days else ""))


def _faults(told: Told, label: str) -> list[str]:
    """The demands in its system prompt that the work does not meet."""
    work = told.last(label)
    demands = ((_DELIVERY, "Delivery costs {}, and must be added."), (_VALIDITY, "Say that it is valid for {} days."))
    return [
        advice.format(wanted[1])
        for form, advice in demands
        if (wanted := form.search(told.system)) and form.findall(work) != [wanted[1]]
    ]


def _judge(told: Told) -> str:
    return f"{faults[0]}\nFAIL" if (faults := _faults(told, "Attempt")) else "Nothing is missing.\nPASS"


def _review(told: Told) -> str:
    return "\n".join([*faults, "REVISE"]) if (faults := _faults(told, "Proposal")) else "Nothing is missing.\nAPPROVED"


def _score(told: Told) -> str:
    faults = _faults(told, "Draft")
    return f"{faults[0] if faults else 'Nothing is missing.'}\nScore: {10 - 3 * len(faults)}"


_QUOTING = "price the order, with any delivery charge and validity that the request mentions"
_CHECKING = "hold the quote to the delivery charge and validity in the system prompt"

REFLEXION = model(
    asked("do the task", _QUOTING, _quote),
    asked("judge the work", f"{_CHECKING}, and name the first fault", _judge),
    asked("write a note", "note the feedback's first line", lambda told: told.last("Feedback").partition("\n")[0]),
)
PROPOSER_REVIEWER = model(
    asked("propose an answer", _QUOTING, _quote),
    asked("review the proposal", f"{_CHECKING}, and name every fault", _review),
)
EVALUATOR_OPTIMISER = model(
    asked("write your best answer", _QUOTING, _quote),
    asked("judge the work", f"{_CHECKING}, name the first fault, and take 3 points off for each", _score),
)
