"""A world as it stands after a run's calls."""

from collections.abc import Mapping
from typing import Any, TypeVar

from turnscope_resources.vacuum.floor import Floor
from turnscope_resources.vacuum.rooms import Rooms

World = TypeVar("World", Floor, Rooms)


def replayed(kind: type[World], run_so_far: Mapping[str, Any]) -> World:
    world = kind.of(run_so_far["task"])
    for call in run_so_far["calls"]:
        world.act(call["name"], call["arguments"])
    return world


def percept_after(kind: type[World], run_so_far: Mapping[str, Any], name: str, **arguments: str) -> dict[str, object]:
    world = replayed(kind, run_so_far)
    world.act(name, arguments)
    return world.percept()
