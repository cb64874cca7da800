"""Which values are credentials, and so must stay out of snapshots and tools' results."""

import os
import re

_SECRET_NAME = re.compile(r"(KEY|TOKEN|SECRET|PASSWORD)$", re.IGNORECASE)
SHORTEST_SECRET = 12
"""Shorter values are placeholders, such as "none" or "postgres", which would match innocent text."""


def is_credential(name: str, value: str) -> bool:
    return _SECRET_NAME.search(name) is not None and not value.startswith(("/", "~"))


def in_environment() -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if is_credential(name, value)}
