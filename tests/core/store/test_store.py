import random
import sqlite3
import stat
from contextlib import closing

import pytest

import turnscope
from support.server import call, in_turn, use
from turnscope import TurnscopeError
from turnscope.store import Store
from turnscope.store.cleanup import CONTENT_COLUMNS
from turnscope.store.migrations import FORMAT


@pytest.fixture
def run(agent, server):
    server.script = in_turn(use(call("temperature", {"city": "Oslo"})), use(call("pay", {"amount": 1})))
    return turnscope.run(agent.path)


def test_only_its_owner_can_read_the_store(store):
    assert stat.S_IMODE(store.home.stat().st_mode) == 0o700
    assert {stat.S_IMODE(path.stat().st_mode) for path in store.home.glob("turnscope.db*")} == {0o600}


def test_a_newer_store_is_refused_and_left_unchanged(run, home):
    with closing(sqlite3.connect(home / "turnscope.db")) as connection:
        connection.execute(f"PRAGMA user_version = {FORMAT + 1}")
    before = (home / "turnscope.db").read_bytes()
    with pytest.raises(TurnscopeError, match=r"newer Turnscope.*Upgrade"):
        turnscope.runs()
    assert (home / "turnscope.db").read_bytes() == before


def test_a_file_that_is_not_a_database_is_named_and_kept(home):
    home.mkdir()
    (home / "turnscope.db").write_text("my shopping list\n" * 100)
    with pytest.raises(TurnscopeError, match=r"turnscope\.db: it is not an SQLite file"):
        Store(home)
    assert (home / "turnscope.db").read_text() == "my shopping list\n" * 100


def test_a_home_that_is_a_file_is_explained(home):
    home.write_text("")
    with pytest.raises(TurnscopeError, match="Set TURNSCOPE_HOME"):
        Store(home)


def test_a_full_disk_is_explained_and_rolls_back(store):
    pages = store.database.value("PRAGMA page_count")
    store.database.rows(f"PRAGMA max_page_count = {pages}")
    with pytest.raises(TurnscopeError, match="the disk is full"), store.database.writing():
        store.database.insert("marks", name="x" * 100_000)
    assert store.database.rows("SELECT * FROM marks") == []


def test_runs_are_found_by_id_prefix_or_last(run):
    assert {turnscope.show(name).id for name in (run.id, run.id[:4], run.id[:4].upper(), "last")} == {run.id}
    for name in ("", "%", "_", "zz", "\udcff"):
        with pytest.raises(TurnscopeError, match="No run's id starts with"):
            turnscope.show(name)


def test_an_ambiguous_prefix_lists_the_candidates(run, store):
    twin = run.id[:6] + "0" * 6
    store.runs.create(twin, "twin", store.trajectory(run.id).setup)
    with pytest.raises(TurnscopeError, match=f"more than one.*{twin}"):
        turnscope.show(run.id[:6])


def test_deleting_a_run_leaves_its_branches_whole(run, store):
    branch = turnscope.fork(run, 2, system="Edited.")
    twig = turnscope.fork(branch, 3)
    before = turnscope.show(twig).steps, [turnscope.request(twig, step) for step in (1, 2, 3)]

    store.delete(branch.id)
    assert (turnscope.show(twig).parent, turnscope.show(twig).fork_step) == (run.id, 2)
    store.delete(run.id)

    assert turnscope.show(twig).parent is None
    assert (turnscope.show(twig).steps, [turnscope.request(twig, step) for step in (1, 2, 3)]) == before
    assert store.database.value("SELECT count(*) FROM steps") == 3


def test_deleting_every_run_leaves_nothing_behind(run, store):
    branch = turnscope.fork(run, 2, system="a private remark", message=random.Random(0).randbytes(60_000).hex())
    size = store.database.value("PRAGMA page_count")
    store.delete(run.id, branch.id)
    assert store.database.value("PRAGMA page_count") < size - 10
    for table in ("content", *CONTENT_COLUMNS):
        assert store.database.value(f"SELECT count(*) FROM {table}") == 0
    assert not any(b"private remark" in path.read_bytes() for path in store.home.glob("turnscope.db*"))


def test_cleanup_knows_every_column_that_refers_to_content(store):
    marked = {
        (table, line.split()[0])
        for table, sql in store.database.rows("SELECT name, sql FROM sqlite_schema WHERE type = 'table'")
        for line in sql.splitlines()
        if "-- content" in line
    }
    assert marked == {(table, column) for table, columns in CONTENT_COLUMNS.items() for column in columns}


def test_processes_that_start_together_share_a_new_store(agent, spawn):
    processes = [spawn("run", agent.path, f"task {number}") for number in range(4)]
    assert [process.wait() for process in processes] == [0] * 4
    assert sorted(run.title for run in turnscope.runs()) == [f"task {number}" for number in range(4)]
