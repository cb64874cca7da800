"""The items of a Responses history."""

from typing import Any

from turnscope.protocols.native import as_list, as_object, as_text, objects, without
from turnscope.trajectory.base import Json

_ARGUMENT_FIELDS = ("arguments", "input", "action", "actions", "operation")


def input_items(body: Json) -> list[Any]:
    items = body.get("input")
    return [{"role": "user", "content": items}] if isinstance(items, str) else as_list(items)


def type_of(item: Any) -> str:
    fields = as_object(item)
    return as_text(fields.get("type")) or ("message" if "role" in fields else "")


def is_client_call(item: Any) -> bool:
    if type_of(item) == "function_call":
        return True
    return type_of(item).endswith("_call") and bool(item.get("call_id")) and item.get("execution") != "server"


def is_output(item: Any) -> bool:
    return type_of(item).endswith("_output") and item.get("execution") != "server"


def is_server_item(item: Any) -> bool:
    kind = type_of(item)
    is_tool = kind.endswith(("_call", "_output")) or kind == "mcp_list_tools"
    return is_tool and not is_client_call(item) and not is_output(item)


def is_models(item: Any) -> bool:
    is_said = as_object(item).get("role") == "assistant" or type_of(item) == "reasoning"
    return is_said or is_client_call(item) or is_server_item(item)


def tool_name(item: Json) -> str:
    return as_text(item.get("name")) or type_of(item).removesuffix("_call")


def arguments_field(call: Json) -> str:
    return next((field for field in _ARGUMENT_FIELDS if field in call), "arguments")


def reasoning_text(item: Json) -> str:
    pieces = objects(item.get("content")) or objects(item.get("summary"))
    return "\n\n".join(as_text(piece.get("text")) for piece in pieces)


def detached(item: Any) -> Any:
    """With its id, an item is refused unless the reasoning that led to it comes too."""
    return without(item, "id") if type_of(item) in ("message", "function_call", "custom_tool_call") else item


def without_reasoning(items: list[Any]) -> list[Any]:
    return [detached(item) for item in items if type_of(item) != "reasoning"]
