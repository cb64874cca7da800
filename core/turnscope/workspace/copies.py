"""A branch's private copy: a snapshot's files, and a way to reach what the snapshot left out."""

import os
import shutil
from pathlib import Path

from turnscope.disk import remove_tree
from turnscope.store import Store
from turnscope.trajectory.base import TurnscopeError
from turnscope.trajectory.files import Entry
from turnscope.workspace.borrowing import borrow
from turnscope.workspace.folder import Workspace

_GIT_STATE = ("HEAD", "config", "index", "packed-refs", "shallow", "refs", "reftable", "info")
_NO_LINKS = 1314


def make_copy(store: Store, workspace: Workspace, snapshot: int, parent_root: Path) -> None:
    """What was left out is taken as it is today, from the parent's folder or else the user's."""
    try:
        workspace.root.mkdir(parents=True)
        workspace.lender.unlink(missing_ok=True)
        workspace.lender.symlink_to(workspace.origin, target_is_directory=True)
        for path, entry in store.snapshots.walk(snapshot):
            if entry.content is not None:
                write_entry(store, workspace.root / path, entry)
            elif entry.kind == "git":
                _copy_repository(workspace.lender / path, workspace.root / path)
            elif entry.kind != "unreadable":
                borrow(workspace, path, parent_root, may_copy=entry.kind == "ignored")
    except BaseException as error:
        remove_tree(workspace.root)
        if isinstance(error, OSError):
            advice = " Turn on Windows' Developer Mode, which allows links." * (
                getattr(error, "winerror", 0) == _NO_LINKS
            )
            raise TurnscopeError(f"Cannot copy the workspace to {workspace.root}: {error.strerror}.{advice}") from error
        raise


def write_entry(store: Store, path: Path, entry: Entry) -> None:
    """Nothing may be at the path yet."""
    if entry.kind == "folder":
        path.mkdir()
    elif entry.kind == "link":
        os.symlink(store.snapshots.data(entry), os.fsencode(path))  # noqa: PTH211 - a Path would tidy the target.
    else:
        mode = 0o777 if entry.kind == "program" else 0o666
        with open(path, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(store.snapshots.data(entry))


def _copy_repository(source: Path, target: Path) -> None:
    """Its own refs and index over the original's objects, so that git works in the copy and changes only that."""
    if not (source / "objects").is_dir():
        return
    (target / "objects" / "info").mkdir(parents=True)
    (target / "objects" / "info" / "alternates").write_bytes(os.fsencode(source / "objects") + b"\n")
    for name in _GIT_STATE:
        if (source / name).is_dir():
            shutil.copytree(source / name, target / name)
        elif (source / name).is_file():
            shutil.copy2(source / name, target / name)
