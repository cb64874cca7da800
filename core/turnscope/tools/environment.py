"""What tools inherit from our environment, and what must not come back in their results."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass

_SECRET_NAME = re.compile(r"(KEY|TOKEN|SECRET|PASSWORD)$", re.IGNORECASE)
# Shorter values are placeholders, such as "none" or "postgres", which would match innocent text.
_SHORTEST_SECRET = 12


@dataclass(frozen=True)
class Environment:
    variables: dict[str, str]
    withheld: frozenset[str]
    """Providers' keys, by name."""
    secrets: dict[str, str]
    """From value to name."""

    @classmethod
    def without(cls, key_names: Iterable[str], keys: dict[str, str], passed: Iterable[str] = ()) -> "Environment":
        """`keys` are those in use, by name: they may come from the keyring, or have copies under other names."""
        in_use, names = [key for key in keys.values() if len(key) >= _SHORTEST_SECRET], set(key_names)
        withheld = {name for name, value in os.environ.items() if name in names or any(k in value for k in in_use)}
        withheld -= set(passed)
        named = {name: value for name, value in os.environ.items() if _SECRET_NAME.search(name)} | keys
        secrets = {v: name for name, v in named.items() if len(v) >= _SHORTEST_SECRET and not v.startswith(("/", "~"))}
        return cls({k: v for k, v in os.environ.items() if k not in withheld}, frozenset(withheld), secrets)

    def masked(self, text: str) -> str:
        for value in sorted(self.secrets, key=len, reverse=True):
            text = text.replace(value, f"[{self.secrets[value]}]")
        return text
