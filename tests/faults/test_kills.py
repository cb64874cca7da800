"""kill -9 at 50 seeded moments. Whatever was acted on before it is in the store afterwards."""

import json
import random
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import psutil
import pytest

import turnscope
from support.agents import wait_for
from support.integrity import requests_by_run
from support.logs import as_lines
from support.server import call, turn, use
from support.sessions import claude_session
from turnscope.store import Store
from turnscope.store.migrations import FORMAT

# SQLite calls back every few instructions, which is finer than any timer could aim at a migration.
MIGRATES = """
import itertools, os, sqlite3, sys
from turnscope.store import Store
ticks, connect = itertools.count(1), sqlite3.connect
def dying(*arguments, **options):
    connection = connect(*arguments, **options)
    connection.set_progress_handler(lambda: next(ticks) == int(sys.argv[1]) and os.kill(os.getpid(), 9), 10)
    return connection
sqlite3.connect = dying
Store().close()
print(next(ticks))
"""


def kill_mid_run(process, server, seed):
    dice = random.Random(seed)
    steps = dice.randint(1, 12)
    wait_for(lambda: len(server.bodies) >= steps)
    time.sleep(dice.random() * 0.02)
    children = psutil.Process(process.pid).children(recursive=True)
    process.kill()
    process.wait()
    return children


def check_nothing_sent_is_lost(home, server):
    sent = list(server.bodies)
    (stored,) = requests_by_run(home).values()
    run = turnscope.show("last")
    assert run.status == "interrupted"
    assert stored[: len(sent)] == sent
    assert len(stored) - len(sent) in (0, 1)
    assert {each.result for step in run.steps[: len(sent) - 1] for each in step.tool_calls} - {None} or len(sent) == 1
    return run


@pytest.fixture
def endless(server):
    server.script = lambda request: use(call("pay", {"amount": turn(request)}))


@pytest.mark.parametrize("seed", range(14))
def test_the_engine(seed, endless, agent, server, spawn, home):
    kill_mid_run(spawn("run", agent.write(limits="steps = 5000")), server, seed)
    run = check_nothing_sent_is_lost(home, server)
    assert len(agent.ran) <= sum(len(step.tool_calls) for step in run.steps)


@pytest.mark.parametrize("seed", range(14))
def test_the_proxy(seed, endless, outsider, server, spawn, home):
    psutil.wait_procs(kill_mid_run(spawn("record", "--", *outsider.command()), server, seed), timeout=1)
    run = check_nothing_sent_is_lost(home, server)
    assert len(outsider.ran) <= sum(len(step.tool_calls) for step in run.steps)


def is_being_written(home):
    with closing(sqlite3.connect(home / "turnscope.db", 0)) as connection:
        try:
            connection.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError:
            return True
    return False


@pytest.mark.parametrize("seed", range(10))
def test_an_import_is_all_or_nothing(seed, agent, spawn, home, tmp_path):
    earlier = turnscope.run(agent.path)
    before = requests_by_run(home)
    (log := tmp_path / "session.jsonl").write_text(as_lines(claude_session(250)))
    process = spawn("import", log)
    wait_for(lambda: is_being_written(home) or process.poll() is not None)
    time.sleep(random.Random(seed).random() * 0.15)
    process.kill()
    process.wait()

    after = requests_by_run(home)
    (imported,) = turnscope.import_logs(log).runs
    finished = requests_by_run(home)
    assert after in (before, finished)
    assert finished.keys() == {earlier.id, imported}


def test_a_migration(tmp_path, monkeypatch):
    def migrate(home, fatal_tick):
        monkeypatch.setenv("TURNSCOPE_HOME", str(home))
        return subprocess.run([sys.executable, "-c", MIGRATES, str(fatal_tick)], capture_output=True, check=False)

    def schema(home):
        with Store(home) as store:
            assert store.database.value("PRAGMA user_version") == FORMAT
            settings = [store.database.value(f"PRAGMA {name}") for name in ("journal_mode", "auto_vacuum")]
            return settings, [tuple(row) for row in store.database.rows("SELECT name, sql FROM sqlite_schema")]

    ticks = json.loads(migrate(tmp_path / "whole", 0).stdout)
    for tick in random.Random(0).sample(range(1, ticks), 12):
        assert migrate(home := tmp_path / str(tick), tick).returncode == -9
        assert schema(home) == schema(tmp_path / "whole")
        assert requests_by_run(home) == {}
