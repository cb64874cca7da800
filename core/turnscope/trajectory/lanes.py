"""A lane is one conversation inside a run. A side lane's name says which step it serves."""

import re

MAIN = "main"
_SUBAGENT = re.compile(r"subagent (\d+)\.(\d+)")


def subagent_lane(step: int, position: int) -> str:
    return f"subagent {step}.{position + 1}"


def summary_lane(step: int) -> str:
    """For the summary that makes room after this step."""
    return f"summary {step}"


def is_summary(lane: str) -> bool:
    return re.fullmatch(r"summary \d+", lane) is not None


def summarised(lane: str) -> int | None:
    """The step after which a summary's lane made room."""
    return int(lane.split()[1]) if is_summary(lane) else None


def caller(lane: str) -> tuple[int, int] | None:
    """The step, and the position of the call in it, that started a subagent's lane."""
    match = _SUBAGENT.fullmatch(lane)
    return (int(match[1]), int(match[2]) - 1) if match else None


def serves_main(lane: str) -> bool:
    """Whether our engine made it for a step of the main lane. A recorded agent's lanes stand alone."""
    return is_summary(lane) or caller(lane) is not None
