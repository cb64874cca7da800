"""Gemini's JSON, which has two spellings of every field, and lets one item stand for a list."""

import re
from functools import cache
from typing import Any

from turnscope.protocols.native import as_object, as_text
from turnscope.trajectory.base import Json

SERVER_PARTS = ("executableCode", "codeExecutionResult", "toolCall", "toolResponse")


@cache
def snake_case(name: str) -> str:
    return re.sub(r"[A-Z]", lambda capital: f"_{capital[0].lower()}", name)


def spelling(holder: Any, name: str) -> str:
    return snake_case(name) if snake_case(name) in as_object(holder) else name


def field(holder: Any, name: str) -> Any:
    return as_object(holder).get(spelling(holder, name))


def listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def parts_of(content: Any) -> list[Any]:
    return [{"text": content}] if isinstance(content, str) else listed(field(content, "parts"))


def spelt_out(content: Any) -> Any:
    is_whole = isinstance(field(content, "parts"), list)
    return content if is_whole else as_object(content) | {"parts": parts_of(content)}


def is_models(content: Any) -> bool:
    return bool(field(content, "role") == "model")


def has_results(content: Any) -> bool:
    return any(field(part, "functionResponse") is not None for part in parts_of(content))


def image_url(part: Any) -> str | None:
    data = field(part, "inlineData")
    media_type = as_text(field(data, "mimeType"))
    if not media_type.startswith("image/"):
        return None
    # Google's clients write URL-safe base64, which a data URL does not allow.
    return f"data:{media_type};base64,{as_text(data.get('data')).replace('-', '+').replace('_', '/')}"


def text_key(response: Any) -> str | None:
    """The one field of a function's response that is all of its text, if it has that form."""
    fields: Json = as_object(response)
    return next((key for key, value in fields.items() if isinstance(value, str)), None) if len(fields) == 1 else None
