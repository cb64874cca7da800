"""Patching a Chat Completions request. Whatever an edit does not name stays as it is."""

import copy
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from turnscope.protocols.base import ContentEdit
from turnscope.protocols.openai_chat.blocks import REASONING_FIELDS
from turnscope.trajectory.base import Json, TurnscopeError
from turnscope.trajectory.edits import AddMessage, RemoveBlock, ReplaceText, SetSystem

_ROLES = {"user": "user", "system": "system", "model": "assistant"}
_NEED_TOOLS = ("tools", "tool_choice", "parallel_tool_calls")
Path = tuple[str | int, ...]


def edited(body: Json, edits: Sequence[ContentEdit]) -> Json:
    if not edits:
        return body
    body = copy.deepcopy(body)
    messages: list[Json] = body["messages"]
    # Nothing moves until the end, so every edit's path keeps its meaning.
    removed: set[Path] = set()
    added_before: defaultdict[int, list[Json]] = defaultdict(list)
    for edit in edits:
        match edit:
            case ReplaceText():
                _replace(body, _path(edit.block), edit.text)
            case RemoveBlock():
                removed |= {_path(edit.block), *_partner(messages, _path(edit.block))}
            case SetSystem():
                added_before[0].insert(0, {"role": "system", "content": edit.text})
            case AddMessage():
                message = {"role": _ROLES[edit.role], "content": edit.text}
                added_before[_place_after(messages, edit.after)].append(message)

    touched = {path[1] for path in removed if path[0] == "messages"}
    body["messages"] = []
    for index, message in enumerate(messages):
        body["messages"] += added_before[index]
        if index not in touched or _survives(message, ("messages", index), removed):
            body["messages"].append(message)
    body["messages"] += added_before[len(messages)]
    if not body["messages"]:
        raise TurnscopeError("These edits remove every message, which leaves nothing to send.")
    _remove_tools(body, removed)
    return body


def _path(block_id: str) -> Path:
    return tuple(int(name) if name.isdigit() else name for name in block_id.split("/"))


def _replace(body: Json, path: Path, text: str) -> None:
    holder: Any = body
    for name in path[:-1]:
        holder = holder[name]
    target: Any = holder.get(path[-1]) if isinstance(holder, dict) else holder[path[-1]]
    match path:
        case ("tools", _):
            target["function"]["description"] = text
        case ("messages", _):
            target["content"] = text
        case ("messages", _, "tool_calls", _):
            target["function"]["arguments"] = text
        case ("messages", _, "content", _):
            target["text"] = text
        case _:
            holder[path[-1]] = text


def _results_end(messages: list[Json], index: int) -> int:
    """The first position after `index` that is not a tool result."""
    index += 1
    while index < len(messages) and messages[index].get("role") == "tool":
        index += 1
    return index


def _partner(messages: list[Json], path: Path) -> list[Path]:
    """A call's result, or a result's call. Ids are matched within the turn, as they repeat across turns."""
    match path:
        case ("messages", int(index), "tool_calls", int(position)):
            call_id = messages[index]["tool_calls"][position].get("id")
            turn = range(index + 1, _results_end(messages, index))
            return [("messages", at) for at in turn if messages[at].get("tool_call_id") == call_id]
        case ("messages", int(index)) if messages[index].get("role") == "tool":
            call_id = messages[index].get("tool_call_id")
            while index > 0 and messages[index].get("role") == "tool":
                index -= 1
            calls = enumerate(messages[index].get("tool_calls") or [])
            return [("messages", index, "tool_calls", at) for at, call in calls if call.get("id") == call_id]
    return []


def _place_after(messages: list[Json], block_id: str | None) -> int:
    match _path(block_id or ""):
        case ("messages", int(index), *_):
            return _results_end(messages, index)
        case ("tools", _):  # Tools are shown after the opening system messages.
            roles = (message.get("role") in ("system", "developer") for message in messages)
            return next((at for at, is_system in enumerate(roles) if not is_system), len(messages))
    return len(messages)


def _survives(message: Json, path: Path, removed: set[Path]) -> bool:
    """Strip a message of its removed blocks, and say whether anything is left to send."""
    if path in removed:
        return False
    for field in ("content", "tool_calls"):
        if isinstance(message.get(field), list):
            items = enumerate(message[field])
            message[field] = [item for at, item in items if (*path, field, at) not in removed]
    for field in REASONING_FIELDS:
        if (*path, field) in removed:
            message[field] = ""  # DeepSeek refuses a turn with calls that lacks the field.
    if (*path, "content") in removed or message.get("content") == []:
        message["content"] = None
    if message.get("tool_calls") == []:
        del message["tool_calls"]
    return bool(message.get("content") or message.get("tool_calls"))


def _remove_tools(body: Json, removed: set[Path]) -> None:
    tools = body.get("tools") or []
    kept = [tool for at, tool in enumerate(tools) if ("tools", at) not in removed]
    if kept:
        body["tools"] = kept
    elif tools:  # OpenAI refuses an empty list, and tool settings without tools.
        for field in _NEED_TOOLS:
            body.pop(field, None)
