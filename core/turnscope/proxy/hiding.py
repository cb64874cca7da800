"""Keeping the credentials in a command line out of the store, and putting them back to run it."""

import os
import re
from collections.abc import Iterator, Sequence

from turnscope.tools.environment import Environment
from turnscope.trajectory.base import TurnscopeError
from turnscope.workspace.credentials import SHORTEST_SECRET

_NAME = r"(?P<name>\w[\w-]{0,60}(?:key|token|secret|password)|key|token|secret|password)"
_VALUE = r"""["']?(?P<value>[^\s"'&;|]+)"""
_OPTION = re.compile(rf"-+{_NAME}", re.IGNORECASE)
_SETTING = re.compile(rf"-*{_NAME}=(?P<value>\S+)", re.IGNORECASE)
# One word may be a whole shell script, a header or a URL.
_INSIDE = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (rf"(?<!\w){_NAME}(?:=|: ?){_VALUE}", rf"(?<!\S)-+{_NAME} +{_VALUE}", rf"\bBearer +{_VALUE}")
]
_IN_URL = re.compile(r"://[^\s/:@]*:([^\s/@$]{6,})@")
_IDENTIFIER = re.compile(r"[a-z_]+|[A-Z_]+")


def secrets_in(command: Sequence[str]) -> dict[str, str]:
    """From each value to the name of a variable for it."""
    known = Environment.without((), {}).secrets
    names = {value: name for value, name in known.items() if any(value in word for word in command)}
    for name, value in _guessed(command):
        if not any(other in value for other in names):
            variable = name.upper().replace("-", "_")
            names[value] = f"{variable}_{len(names) + 1}" if variable in names.values() else variable
    return names


def without_secrets(command: Sequence[str]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The command with a `${NAME}` for each credential, and those names."""
    names, words = secrets_in(command), list(command)
    for value in sorted(names, key=len, reverse=True):
        words = [word.replace(value, f"${{{names[value]}}}") for word in words]
    return tuple(words), tuple(names.values())


def with_secrets(command: Sequence[str], hidden: Sequence[str]) -> list[str]:
    words = list(command)
    for name in hidden:
        if name not in os.environ and any(f"${{{name}}}" in word for word in words):
            raise TurnscopeError(
                f"The command held a credential, which was not stored. Set {name} to it, and try again."
            )
        words = [word.replace(f"${{{name}}}", os.environ.get(name, "")) for word in words]
    return words


def _guessed(command: Sequence[str]) -> Iterator[tuple[str, str]]:
    for before, word in zip(["", *command], command, strict=False):
        found = [(match["name"], word) for match in [_OPTION.fullmatch(before)] if match]
        matches = [_SETTING.fullmatch(word), *(match for pattern in _INSIDE for match in pattern.finditer(word))]
        found += ((match.groupdict().get("name", "token"), match["value"]) for match in matches if match)
        yield from (each for each in found if _looks_secret(*each))
        yield from (("password", value) for value in _IN_URL.findall(word))


def _looks_secret(name: str, value: str) -> bool:
    """Paths, variables and the likes of `--sort-key created_at` are not."""
    is_name = name.lower().endswith(("key", "token")) and _IDENTIFIER.fullmatch(value)
    return len(value) >= SHORTEST_SECRET and not value.startswith(("/", ".", "~", "$", "--")) and not is_name
