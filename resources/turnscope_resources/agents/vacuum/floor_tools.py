"""A vacuum cleaner's actuators. Each rebuilds the floor from the run so far, so it is right after any fork."""

from typing import Any, Literal

from turnscope_resources.vacuum.floor import Floor
from turnscope_resources.vacuum.replay import percept_after


def suck(run_so_far: dict[str, Any]) -> dict[str, object]:
    """Clean the square that you are on. Returns what your sensors then read."""
    return percept_after(Floor, run_so_far, "suck")


def move(direction: Literal["right", "down", "left", "up"], run_so_far: dict[str, Any]) -> dict[str, object]:
    """Move one square, unless a wall is in the way. Returns what your sensors then read."""
    return percept_after(Floor, run_so_far, "move", direction=direction)
