"""Rules that all of Turnscope's HTTP follows."""

import re
from collections.abc import Iterable, Iterator
from urllib.parse import quote

SHORTEST_KEY = 8
"""Local servers take placeholders such as "none", which would match innocent text."""
_LOOPBACK = re.compile(r"localhost|::1|127(\.\d+){3}")
# A list of what to keep, since a list of secrets could never be complete.
_KEPT_OF_A_RESPONSE = re.compile(r"content-type|(x-)?request-id|openai-(model|version)")


def is_loopback(host: str | None) -> bool:
    """A proxy named in the environment cannot reach such a host."""
    return bool(_LOOPBACK.fullmatch(host or ""))


def kept_of_a_response(headers: Iterable[tuple[str, str]]) -> dict[str, str]:
    return {name: value for name, value in headers if _KEPT_OF_A_RESPONSE.fullmatch(name)}


def spellings(keys: Iterable[str]) -> Iterator[str]:
    """As each stands in text, in JSON and in a URL."""
    for key in keys:
        if len(key) >= SHORTEST_KEY:
            yield from (key, key.replace("/", "\\/"), quote(key.encode(errors="replace"), safe=""))


def without_keys(data: bytes, keys: Iterable[str]) -> bytes:
    """Some servers quote a key back when they refuse it."""
    for spelling in spellings(keys):
        data = data.replace(spelling.encode(), b"[key]")
    return data
