"""Reading a Chat Completions request as blocks."""

from typing import Any

from turnscope.trajectory import jsontext
from turnscope.trajectory.blocks import Block, Kind, Part

REASONING_FIELDS = ("reasoning_content", "reasoning")
_ROLES = {
    "system": (Part.SYSTEM, Kind.SYSTEM),
    "developer": (Part.SYSTEM, Kind.SYSTEM),
    "user": (Part.USER, Kind.USER),
    "assistant": (Part.MODEL, Kind.TEXT),
    "tool": (Part.RESULTS, Kind.RESULT),
}


def tool_block(index: int, tool: Any) -> Block:
    path = f"tools/{index}"
    function = tool.get("function") if isinstance(tool, dict) else None
    if not isinstance(function, dict):
        return _other(path, Part.TOOLS, tool)
    schema = jsontext.compact(function["parameters"]) if "parameters" in function else ""
    description = _text(function.get("description"))
    return Block(path, Part.TOOLS, Kind.TOOL, description, _text(function.get("name")), schema=schema)


def message_blocks(index: int, message: Any) -> list[Block]:
    path = f"messages/{index}"
    if not isinstance(message, dict) or _text(message.get("role")) not in _ROLES:
        return [_other(path, Part.USER, message)]
    part, kind = _ROLES[message["role"]]
    content = message.get("content")
    if kind is Kind.RESULT:
        return [Block(path, part, kind, _text(content), call_id=_text(message.get("tool_call_id")))]

    found = [
        Block(f"{path}/{field}", part, Kind.REASONING, _text(message[field]))
        for field in REASONING_FIELDS
        if message.get(field)
    ]
    calls = message.get("tool_calls") or []
    if isinstance(content, list):
        for position, item in enumerate(content):
            item_path = f"{path}/content/{position}"
            is_text = isinstance(item, dict) and item.get("type") == "text"
            found.append(
                Block(item_path, part, kind, _text(item.get("text"))) if is_text else _other(item_path, part, item)
            )
    elif content or not calls:
        found.append(Block(f"{path}/content", part, kind, _text(content)))
    for position, call in enumerate(calls):
        call_path = f"{path}/tool_calls/{position}"
        function = call.get("function") if isinstance(call, dict) else None
        if isinstance(function, dict):
            arguments, name = _text(function.get("arguments")), _text(function.get("name"))
            found.append(Block(call_path, part, Kind.CALL, arguments, name, _text(call.get("id"))))
        else:
            found.append(_other(call_path, part, call))
    return found


def _text(value: Any) -> str:
    if value is None:
        return ""
    return value if isinstance(value, str) else jsontext.compact(value)


def _other(path: str, part: Part, value: Any) -> Block:
    return Block(path, part, Kind.OTHER, jsontext.compact(value))
