"""What tools inherit from our environment, and what must not come back in their results."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from turnscope.trajectory.base import TurnscopeError
from turnscope.trajectory.tools import REFERENCE
from turnscope.workspace.credentials import SHORTEST_SECRET, in_environment, is_credential


@dataclass(frozen=True)
class Environment:
    variables: dict[str, str]
    withheld: frozenset[str]
    """Providers' keys, by name."""
    secrets: dict[str, str]
    """From value to name."""
    named: dict[str, str] = field(default_factory=dict)
    """The values of the `${NAME}`s in MCP servers' settings."""

    @classmethod
    def without(cls, key_names: Iterable[str], keys: dict[str, str], passed: Iterable[str] = ()) -> "Environment":
        """`keys` are those in use, by name: they may come from the keyring, or have copies under other names."""
        in_use, names = [key for key in keys.values() if len(key) >= SHORTEST_SECRET], set(key_names)
        withheld = {name for name, value in os.environ.items() if name in names or any(k in value for k in in_use)}
        withheld -= set(passed)
        named = in_environment() | keys
        secrets = {value: name for name, value in named.items() if len(value) >= SHORTEST_SECRET}
        return cls({k: v for k, v in os.environ.items() if k not in withheld}, frozenset(withheld), secrets)

    def knowing(self, named: dict[str, str]) -> "Environment":
        """Those that were lifted out of the settings are credentials, whatever their names end in."""
        secrets = {v: name for name, v in named.items() if is_credential(name, v) or name.startswith("MCP_")}
        return replace(
            self, named=named, secrets={v: n for v, n in secrets.items() if len(v) >= SHORTEST_SECRET} | self.secrets
        )

    def masked(self, text: str) -> str:
        for value in sorted(self.secrets, key=len, reverse=True):
            text = text.replace(value, f"[{self.secrets[value]}]")
        return text

    def expanded(self, value: Any, owner: str) -> Any:
        def found(match: re.Match[str]) -> str:
            if match[1] not in self.named and match[2] is None:
                raise TurnscopeError(f"The {owner} needs {match[1]}. Set it in the environment.")
            return self.named[match[1]] if match[1] in self.named else REFERENCE.sub(found, match[2])

        if isinstance(value, dict):
            return {name: self.expanded(item, owner) for name, item in value.items()}
        if isinstance(value, list):
            return [self.expanded(item, owner) for item in value]
        return REFERENCE.sub(found, value) if isinstance(value, str) else value
