"""Finding the sentence that matters in a server's error body."""

import re
from typing import Any

from turnscope.trajectory import jsontext
from turnscope.trajectory.text import one_line

_EXCERPT = 400


def is_html(body: bytes) -> bool:
    return body[:200].lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<")


def server_message(body: bytes) -> str:
    text = body[:100_000].decode(errors="replace")
    if is_html(body):
        title = re.search(r"<(?:title|h1)[^>]*>([^<]+)", text, re.IGNORECASE)
        return "an HTML page" + (f' titled "{one_line(title[1])}"' if title else "")
    try:
        return error_message(jsontext.parse(text))
    except ValueError:
        return one_line(text, _EXCERPT) or "an empty body"


def error_message(value: Any) -> str:
    while isinstance(value, dict):
        inner = next((value[key] for key in ("error", "message", "detail") if value.get(key)), None)
        if inner is None:
            break
        value = inner
    return one_line(value if isinstance(value, str) else jsontext.compact(value), _EXCERPT)
