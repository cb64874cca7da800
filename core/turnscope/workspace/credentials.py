"""Which values are credentials, and so must stay out of snapshots and tools' results."""

import os
import re

_SECRET_NAME = re.compile(r"(KEY|TOKEN|SECRET|PASSWORD)$", re.IGNORECASE)
_SETTING_NAME = re.compile(r"_(MODE|TYPE|METHOD|NAME|EMAIL|HOST|URL|URI|ENDPOINT)_*$")
SHORTEST_SECRET = 12
"""Shorter values are placeholders, such as "none" or "postgres", which would match innocent text."""


def is_credential(name: str, value: str) -> bool:
    return _SECRET_NAME.search(name) is not None and not value.startswith(("/", "~"))


def kept_from_snapshots(lifted: dict[str, str]) -> frozenset[bytes]:
    """`lifted` from MCP settings, which errs towards caution: an AUTH_URL in source code is no reason to lose it."""
    values = (*in_environment().values(), *(v for name, v in lifted.items() if not _SETTING_NAME.search(name)))
    return frozenset(value.encode(errors="replace") for value in values if len(value) >= SHORTEST_SECRET)


def in_environment() -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if is_credential(name, value)}
