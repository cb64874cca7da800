"""A cleaner's one actuator. It rebuilds the rooms from the run so far, so it is right after any fork."""

from typing import Any, Literal

from turnscope_resources.vacuum.replay import percept_after
from turnscope_resources.vacuum.rooms import Rooms


def visit(room: Literal["kitchen", "hall", "study", "attic"], run_so_far: dict[str, Any]) -> dict[str, object]:
    """Spend one tick cleaning a room. Returns whether you found it dirty."""
    return percept_after(Rooms, run_so_far, "visit", room=room)
