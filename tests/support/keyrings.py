"""A keyring that works, for tests: by default they have none."""

from contextlib import contextmanager

import keyring.backend


class MemoryKeyring(keyring.backend.KeyringBackend):
    priority = -1

    def __init__(self):
        super().__init__()
        self.saved = {}

    def get_password(self, service, name):
        return self.saved.get(name)

    def set_password(self, service, name, key):
        self.saved[name] = key


@contextmanager
def memory_keyring():
    """Yields what it holds, by name."""
    unavailable, working = keyring.get_keyring(), MemoryKeyring()
    keyring.set_keyring(working)
    try:
        yield working.saved
    finally:
        keyring.set_keyring(unavailable)
