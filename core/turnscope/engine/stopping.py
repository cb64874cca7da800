"""The rules that end a run which the model would carry on."""

import json
from collections.abc import Sequence

from turnscope.trajectory import jsontext
from turnscope.trajectory.agent import Limits
from turnscope.trajectory.runs import StopReason
from turnscope.trajectory.steps import Step


def limit_reached(limits: Limits, steps: Sequence[Step]) -> StopReason | None:
    """`steps` are those that count towards the limits."""
    recent = steps[-limits.repetition :]
    if limits.repetition and len(recent) == limits.repetition and len(set(map(_calls, recent))) == 1:
        return "repetition"
    return "steps" if len(steps) >= limits.steps else None


def _calls(step: Step) -> frozenset[tuple[str, str]]:
    return frozenset((call.name, _canonical(call.arguments)) for call in step.calls)


def _canonical(arguments: str) -> str:
    try:
        return json.dumps(jsontext.parse(arguments), sort_keys=True)
    except (ValueError, RecursionError):
        return arguments
