"""The items of a Responses history."""

from typing import Any

from turnscope.trajectory.base import Json


def input_items(body: Json) -> list[Any]:
    items = body.get("input") or []
    return [{"role": "user", "content": items}] if isinstance(items, str) else list(items)
