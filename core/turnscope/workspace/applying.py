"""Bringing a run's files into the user's own folder, without overwriting later work."""

import os
import stat
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from turnscope.disk import replace_file
from turnscope.store import Store
from turnscope.trajectory.base import TurnscopeError
from turnscope.trajectory.files import Entry, FileChange
from turnscope.trajectory.runs import Trajectory
from turnscope.workspace.copies import write_entry
from turnscope.workspace.entries import file_kind, link_target
from turnscope.workspace.folder import Workspace
from turnscope.workspace.ignoring import LARGEST_FILE


@dataclass(frozen=True)
class ApplyPlan:
    folder: Path
    changes: tuple[FileChange, ...]
    """From what the folder holds now."""
    conflicts: tuple[str, ...]
    """Paths that hold something which the run never saw."""


def files_after(trajectory: Trajectory, step: int | None) -> int:
    """The snapshot after a step, or with None the run's latest."""
    snapshot = trajectory.run.files if step is None else trajectory.step(step).files_before()
    if snapshot is None:
        raise TurnscopeError(f"Run {trajectory.run.id} has no workspace, so it has no files.")
    return snapshot


def plan_apply(store: Store, trajectory: Trajectory, step: int | None = None) -> ApplyPlan:
    run, wanted = trajectory.run, files_after(trajectory, step)
    workspace = Workspace.of(store, run.id, trajectory.setup.agent.tools, is_copy=False)
    if workspace is None or not workspace.origin.is_dir():
        raise TurnscopeError(f"The folder {trajectory.setup.agent.tools.workspace} no longer exists.")
    left_as = run.original_files or run.files
    ancestor = run
    while ancestor.parent:
        ancestor = store.runs.get(ancestor.parent)
    if ancestor.original_files is None:  # It may have gone on working in the folder since the fork.
        left_as = ancestor.files

    due = {change.path: change for change in store.snapshots.changes(left_as, wanted)}
    # The folder may since have been put back to any earlier point of the run, as with `git checkout`.
    recorded: dict[str, list[FileChange]] = {path: [change] for path, change in due.items()}
    for snapshot in dict.fromkeys([*(each.files for each in trajectory.steps), run.files]):
        for change in store.snapshots.changes(snapshot, wanted) if snapshot else ():
            recorded.setdefault(change.path, []).append(change)

    going = {path for path, known in recorded.items() if known[0].after is None}
    changes, conflicts = [], []
    for path, known in sorted(recorded.items()):
        found = _found(workspace.origin, path, going)
        if found == _stored(store, known[0].after):
            continue
        if safe := next((each for each in known if found == _stored(store, each.before)), None):
            changes.append(safe)
        elif path in due:
            conflicts.append(path)
    return ApplyPlan(workspace.origin, tuple(changes), tuple(conflicts))


def apply(store: Store, trajectory: Trajectory, step: int | None, plan: ApplyPlan, *, skip_conflicts: bool) -> None:
    """Whatever this overwrites or deletes is in a snapshot."""
    if plan_apply(store, trajectory, step) != plan:
        raise TurnscopeError(f"{plan.folder} has changed since the preview, so nothing was applied. Look again.")
    if plan.conflicts and not skip_conflicts:
        raise TurnscopeError(
            f"Nothing was applied, because it would overwrite later work in: {', '.join(plan.conflicts[:10])}. "
            "Move that work away, or skip those files."
        )
    # Deletions first, since a file may take a folder's place.
    for done, change in enumerate(sorted(plan.changes, key=lambda change: change.after is not None)):
        try:
            _apply(store, plan.folder, change)
        except OSError as error:
            raise TurnscopeError(
                f"Cannot change {plan.folder / change.path}: {error.strerror}. {done} of {len(plan.changes)} files "
                "were applied; apply again for the rest."
            ) from error


def _apply(store: Store, folder: Path, change: FileChange) -> None:
    path, entry = folder / change.path, change.after
    if entry and not path.is_symlink():  # A folder that gives way has lost its files, but not its empty folders.
        for emptied, _, _ in os.walk(path, topdown=False):
            Path(emptied).rmdir()
    if entry is None:
        path.unlink()
        with suppress(OSError):
            for parent in Path(change.path).parents[:-1]:
                (folder / parent).rmdir()
    elif entry.kind == "link":
        path.parent.mkdir(parents=True, exist_ok=True)
        path.unlink(missing_ok=True)
        write_entry(store, path, entry)
    else:
        replace_file(path, store.snapshots.data(entry))
        mode = stat.S_IMODE(path.stat().st_mode)
        path.chmod(mode | (mode & 0o444) >> 2 if entry.kind == "program" else mode & ~0o111)


def _stored(store: Store, entry: Entry | None) -> tuple[str, bytes] | None:
    return entry and (entry.kind, store.snapshots.data(entry))


def _found(folder: Path, relative: str, going: set[str]) -> tuple[str, bytes] | None:
    """What is there now, in the form of `_stored`. The paths in `going` are to be deleted first."""
    path, other = folder / relative, ("other", b"")
    for parent in reversed(Path(relative).parents[:-1]):
        if (folder / parent).is_symlink() or (folder / parent).is_file():
            return None if parent.as_posix() in going else other
    try:
        status = path.lstat()
        if stat.S_ISLNK(status.st_mode):
            return "link", os.fsencode(link_target(path))
        if stat.S_ISDIR(status.st_mode):
            inside = {each.relative_to(folder).as_posix() for each in path.rglob("*") if not each.is_dir()}
            return None if relative in going or (inside and inside <= going) else other
        if not stat.S_ISREG(status.st_mode) or status.st_size > LARGEST_FILE:
            return other
        return file_kind(status), path.read_bytes()
    except FileNotFoundError:
        return None
    except OSError:
        return other
