"""Where a run's files are, and which paths lead into them."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from turnscope import paths
from turnscope.store import Store
from turnscope.trajectory.base import TurnscopeError
from turnscope.trajectory.tools import Tools


@dataclass(frozen=True)
class Workspace:
    """The model knows it by the user's folder's path, even when it works in a copy."""

    origin: Path
    own: Path
    """The run's folder under Turnscope's home."""
    is_copy: bool = False

    @classmethod
    def of(cls, store: Store, run_id: str, tools: Tools, *, is_copy: bool) -> "Workspace | None":
        if not tools.workspace:
            return None
        return cls(Path(os.path.realpath(paths.locate(tools.workspace))), store.folder_of(run_id), is_copy)

    @property
    def root(self) -> Path:
        return self.own / "files" if self.is_copy else self.origin

    @property
    def lender(self) -> Path:
        """The way from a copy to the original, for what the copy borrows. A sandbox mounts it read-only."""
        return self.own / "original"

    @property
    def scratch(self) -> Path:
        return self.own / "tmp"

    def check(self) -> None:
        if not self.root.is_dir():
            advice = "Fork the run to get a new copy." if self.is_copy else "Create it, or correct tools.workspace."
            raise TurnscopeError(f"The workspace {self.root} is not a folder. {advice}")

    def relative(self, typed: str) -> str:
        """A path as rules see it: from the top of the workspace, with links followed."""
        located = self.locate(typed)
        return located.relative_to(self.root if located.is_relative_to(self.root) else self.origin).as_posix()

    def locate(self, typed: str, *, writing: bool = False) -> Path:
        """The real place of a path that a model gave. Raises TurnscopeError if that is outside."""
        try:
            wanted = Path(os.path.normpath(self.origin / typed))
            if not wanted.is_relative_to(self.origin):
                wanted = Path(os.path.realpath(wanted))
            real = self._followed(wanted)
            if self.is_copy and not real.is_relative_to(self.root):
                real = self._followed(real)  # A link that names the original by its absolute path.
        except (ValueError, OSError):
            raise TurnscopeError(f"{typed!r} is not a valid path.") from None
        if not real.is_relative_to(self.root):
            if not real.is_relative_to(self.origin):
                raise TurnscopeError(f"{typed} is outside the workspace. Use a path inside {self.origin}.")
            if writing:
                raise TurnscopeError(f"{typed} is read-only here, because it is borrowed from the user's own folder.")
        if writing and ".git" in (part.lower() for part in real.relative_to(self.root).parts):
            raise TurnscopeError(f"{typed} is inside .git, which the file tools do not change.")
        return real

    def _followed(self, path: Path) -> Path:
        if not path.is_relative_to(self.origin):
            return path
        return Path(os.path.realpath(self.root / path.relative_to(self.origin)))

    def to_copy(self, text: str) -> str:
        """For a program that sees the real file system: mentions of the user's folder lead to the copy."""
        return _swapped(text, self.origin, self.root) if self.is_copy else text

    def to_origin(self, text: str) -> str:
        """The reverse, so that a branch's results differ from its parent's only where the files do."""
        return _swapped(_swapped(text, self.root, self.origin), self.lender, self.origin) if self.is_copy else text


def _swapped(text: str, old: Path, new: Path) -> str:
    return re.sub(rf"(?<![\w.]){re.escape(str(old))}(?![\w-]|\.\w)", lambda _: str(new), text)
