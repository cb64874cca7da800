"""How a copy comes by what its snapshot left out, without letting a branch change the source."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from turnscope.workspace.entries import link_target
from turnscope.workspace.folder import Workspace
from turnscope.workspace.ignoring import CACHES, LARGEST_FILE, is_secret


class Size(NamedTuple):
    files: int
    bytes: int


_SMALL = Size(200, LARGEST_FILE)
_MOST_DETACHED = Size(5000, 100_000_000)


def borrow(workspace: Workspace, path: str, parent_root: Path, *, may_copy: bool) -> None:
    """Small things are copied, so that a build can write to them. The rest of the user's are linked."""
    target, parents, users = workspace.root / path, parent_root / path, workspace.lender / path
    hidden = workspace.hidden
    if target.name in CACHES or target == hidden:
        return
    if hidden and target in hidden.parents:
        target.mkdir()
        for inner in users.iterdir():
            borrow(workspace, f"{path}/{inner.name}", parent_root, may_copy=not is_secret(inner.name))
    elif parent_root != workspace.origin and _is_own(parents, parent_root.with_name(workspace.lender.name)):
        _copy(parents, target)  # Whatever its size: the parent may go on changing it, or be deleted.
    elif os.path.exists(users) and not (may_copy and _size(users, _SMALL) and _copy(users, target)):  # noqa: PTH110
        target.symlink_to(users, target_is_directory=users.is_dir())


def detach(workspace: Workspace) -> list[Path]:
    """With no sandbox, a program can write through a link. This ends those into the user's folder, room allowing.

    Returns the copies that it made of credentials, for `give_back`.
    """
    room, credentials = _MOST_DETACHED, []
    for link in _links(workspace.root):
        target = Path(link_target(link))
        if not target.is_relative_to(workspace.lender):
            if (inside := workspace.to_copy(str(target))) != str(target):
                _relink(workspace, link, Path(inside))
            continue
        # A single small file always fits, since credentials are in no snapshot from which to restore them.
        size = _size(target, Size(max(room.files, 1), max(room.bytes, LARGEST_FILE)))
        if size and _copy(target, copy := _spare(workspace)):
            link.unlink()
            copy.rename(link)
            room = Size(room.files - size.files, room.bytes - size.bytes)
            if is_secret(link.name) or (link.is_file() and size.bytes <= LARGEST_FILE):
                credentials.append(link)
    return credentials


def give_back(workspace: Workspace, credentials: list[Path]) -> None:
    """Those that the branch did not change become links again, so that no copy of them lies around."""
    for copy in credentials:
        original = workspace.lender / copy.relative_to(workspace.root)
        with suppress(OSError):
            if not copy.is_symlink() and _contents(copy) == _contents(original):
                if copy.is_dir():
                    shutil.rmtree(copy)
                _relink(workspace, copy, original)


def _links(root: Path) -> Iterator[Path]:
    """A link that its reader turns into a folder is then entered."""
    for folder, folders, files in os.walk(root):
        yield from (path for name in (*files, *folders) if (path := Path(folder, name)).is_symlink())


def _contents(top: Path) -> dict[Path, bytes]:
    return {path.relative_to(top): path.read_bytes() for path in (top, *top.rglob("*")) if path.is_file()}


def _spare(workspace: Workspace) -> Path:
    """Outside the copy, where a snapshot would find it under a name that no rule leaves out."""
    return workspace.own / secrets.token_hex(6)


def _relink(workspace: Workspace, path: Path, target: Path) -> None:
    (link := _spare(workspace)).symlink_to(target, target_is_directory=target.is_dir())
    link.replace(path)


def _is_own(path: Path, lender: Path) -> bool:
    return os.path.exists(path) and not (path.is_symlink() and Path(link_target(path)).is_relative_to(lender))  # noqa: PTH110


def _copy(source: Path, target: Path) -> bool:
    try:
        if source.is_dir():
            with suppress(shutil.Error):  # Such as a socket among its files.
                shutil.copytree(source, target, symlinks=True, ignore=lambda *_: CACHES)
        elif source.is_file():
            shutil.copy2(source, target)
    except PermissionError:  # Such as a log that a container wrote as root.
        return False
    return target.exists()


def _size(source: Path, most: Size) -> Size | None:
    """None if it is larger or cannot be read, or is a virtual environment, whose scripts name the original anyway."""
    try:
        count, size = (0, 0) if source.is_dir() else (1, source.stat().st_size)
        for folder, folders, files in os.walk(source):
            count += len(folders) + len(files)
            if count > most.files or "pyvenv.cfg" in files:
                return None
            size += sum(Path(folder, name).lstat().st_size for name in files)
    except OSError:
        return None
    return Size(count, size) if size <= most.bytes else None
