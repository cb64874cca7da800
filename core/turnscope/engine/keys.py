"""API keys: found by name in the environment or the system keyring, and kept from tools."""

import os

from turnscope.engine.presets import PRESETS
from turnscope.trajectory.base import TurnscopeError

_SERVICE = "turnscope"


def find_key(name: str | None) -> str | None:
    """May block while the keyring is unlocked."""
    if not name:
        return None
    key = (os.environ.get(name) or _from_keyring(name) or "").strip()
    if not (key.isascii() and key.isprintable()):
        raise TurnscopeError(f"The key in {name} has characters that cannot be sent in a header. Copy it again.")
    return key or None


def save_key(name: str, key: str) -> None:
    import keyring.errors  # Slow to import, and most runs never need it.

    try:
        keyring.set_password(_SERVICE, name, key.strip())
    except keyring.errors.KeyringError as error:
        raise TurnscopeError(
            f"The key was not saved: no system keyring is available and unlocked. Set {name} in the "
            "environment before starting Turnscope instead."
        ) from error


def tool_environment(key_name: str | None, key: str | None) -> dict[str, str]:
    """Our environment without providers' keys, which a tool might print into the record."""
    names = {key_name, *(preset.api_key_env for preset in PRESETS)}
    return {
        name: value
        for name, value in os.environ.items()
        if name not in names and not (key and is_secret(key) and key in value)
    }


def is_secret(key: str) -> bool:
    """Local servers take placeholders such as "none", which would match innocent text."""
    return len(key) >= 8


def _from_keyring(name: str) -> str | None:
    import keyring.errors

    try:
        return keyring.get_password(_SERVICE, name)
    except keyring.errors.KeyringError:
        return None
