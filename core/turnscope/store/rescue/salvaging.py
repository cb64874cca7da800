"""Copying the rows that SQLite can still read, stepping over the pages that it cannot."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

from turnscope.store.database import Database

_TABLES = ("content", "steps", "attempts", "calls", "actions", "approvals", "runs", "trials")
_PAGE = 4096
_PAGE_COUNT = slice(28, 32)
_CLOSE_PROBES = 5000
_HIGHEST_ID = 2**40


@dataclass(frozen=True)
class Missing:
    """What the damaged file's indexes name, and its tables no longer hold."""

    runs: set[str]
    calls_of: set[int]
    """The steps that have lost a call."""


def salvage(damaged: Path, target: Database) -> Missing:
    """`damaged` is a copy, which may be written to."""
    _make_readable(damaged, target)
    target.change("PRAGMA foreign_keys = OFF")  # Mending restores what they demand.
    with closing(sqlite3.connect(damaged)) as source, target.writing():
        source.text_factory = lambda data: data.decode(errors="replace")
        for table in _TABLES:
            marks = ", ".join("?" * len(target.rows(f"PRAGMA table_info({table})")))
            for row in _readable_rows(source, table):
                with suppress(sqlite3.Error):
                    target.change(f"INSERT OR IGNORE INTO {table} VALUES ({marks})", *row)
        target.change("UPDATE clock SET revision = (SELECT coalesce(max(revision), 0) FROM runs)")
        for (name,) in _answer(source, "SELECT name FROM marks"):
            target.mark_once(str(name))
        runs = {str(run_id) for (run_id,) in _answer(source, "SELECT id FROM runs ORDER BY id") if run_id}
        calls = _answer(source, "SELECT id, step FROM calls INDEXED BY calls_step ORDER BY step")
        copied = {call_id for (call_id,) in target.rows("SELECT id FROM calls")}
        return Missing(
            runs - {run_id for (run_id,) in target.rows("SELECT id FROM runs")},
            {step for call_id, step in calls if call_id not in copied and isinstance(step, int)},
        )


def _make_readable(damaged: Path, fresh: Database) -> None:
    with damaged.open("r+b") as file:
        file.seek(_PAGE_COUNT.start)
        file.write(bytes(4))  # SQLite then goes by the file's size, which may have been cut.
    with closing(sqlite3.connect(damaged)) as source:
        if _answer(source, "SELECT name FROM sqlite_schema"):
            return
    # Every store begins as the same pages, so a new one can lend those that describe the tables.
    fresh.shrink()
    lent = bytearray(fresh.path.read_bytes())
    lent[_PAGE_COUNT] = bytes(4)
    roots = {root for (root,) in fresh.rows("SELECT rootpage FROM sqlite_schema")}
    with damaged.open("r+b") as file:
        for page in set(range(1, len(lent) // _PAGE + 1)) - roots:
            file.seek((page - 1) * _PAGE)
            file.write(lent[(page - 1) * _PAGE : page * _PAGE])


def _readable_rows(source: sqlite3.Connection, table: str) -> Iterator[list[object]]:
    """One at a time, since the driver reads ahead and would lose the row before a bad page."""
    at, failures = 0, 0
    while at < _HIGHEST_ID:
        try:
            found = source.execute(f"SELECT rowid, * FROM {table} WHERE rowid > ? ORDER BY rowid LIMIT 1", (at,))
            if (row := found.fetchone()) is None:
                return
            at, failures = max(at + 1, row[0]), 0
            yield list(row[1:])
        except (sqlite3.DatabaseError, MemoryError):
            failures += 1
            at += 1 if failures < _CLOSE_PROBES else at // 16


def _answer(source: sqlite3.Connection, sql: str) -> list[tuple[object, ...]]:
    """As many of its rows as can be read."""
    rows: list[tuple[object, ...]] = []
    with suppress(sqlite3.DatabaseError):
        rows.extend(source.execute(sql))
    return rows
