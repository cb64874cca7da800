"""A branch's private copy: a snapshot's files, and a way to reach what the snapshot left out."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from turnscope.store import Store
from turnscope.trajectory.base import TurnscopeError
from turnscope.trajectory.files import Entry
from turnscope.workspace.folder import Workspace
from turnscope.workspace.ignoring import CACHES, LARGEST_FILE

_MOST_COPIED = 200
_GIT_STATE = ("HEAD", "config", "index", "packed-refs", "shallow", "refs", "reftable", "info")


def make_copy(store: Store, workspace: Workspace, snapshot: int, parent_root: Path) -> None:
    """What was left out is taken as it is today, from the parent's folder or else the user's."""
    try:
        workspace.root.mkdir(parents=True)
        workspace.lender.unlink(missing_ok=True)
        workspace.lender.symlink_to(workspace.origin, target_is_directory=True)
        for path, entry in store.snapshots.walk(snapshot):
            if entry.content is None:
                _borrow(workspace, path, entry, parent_root)
            else:
                write_entry(store, workspace.root / path, entry)
    except BaseException as error:
        shutil.rmtree(workspace.root, ignore_errors=True)
        if isinstance(error, OSError):
            raise TurnscopeError(f"Cannot copy the workspace to {workspace.root}: {error.strerror}.") from error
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


def _borrow(workspace: Workspace, path: str, entry: Entry, parent_root: Path) -> None:
    """Small things are copied, so that a build can write to them. The rest are linked."""
    target, source = workspace.root / path, parent_root / path
    if parent_root == workspace.origin or not source.exists() or source.resolve().is_relative_to(workspace.origin):
        source = workspace.lender / path
    if entry.kind == "unreadable" or target.name in CACHES or not source.exists():
        return
    if entry.kind == "git":
        _copy_repository(workspace.lender / path, target)
    elif entry.kind != "ignored" or not _is_small(source):
        target.symlink_to(source, target_is_directory=source.is_dir())
    elif source.is_dir():
        with suppress(shutil.Error):  # Such as a socket among its files.
            shutil.copytree(source, target, symlinks=True, ignore=lambda *_: CACHES)
    elif source.is_file():
        shutil.copy2(source, target)


def _is_small(source: Path) -> bool:
    if not source.is_dir():
        return source.stat().st_size <= LARGEST_FILE
    count = size = 0
    for folder, folders, files in os.walk(source):
        count += len(folders) + len(files)
        if count > _MOST_COPIED or "pyvenv.cfg" in files:
            return False
        size += sum(Path(folder, name).lstat().st_size for name in files)
    return size <= LARGEST_FILE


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
