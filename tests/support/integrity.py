"""What must hold of a store after any mishap."""

import sqlite3
from contextlib import closing

import turnscope
from turnscope.store import Store


def requests_by_run(home):
    """Checks the file, then reads every run whole."""
    with closing(sqlite3.connect(home / "turnscope.db")) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert connection.execute("PRAGMA foreign_key_check").fetchall() == []
    with Store(home) as store:
        store.content.check()
        trajectories = [store.trajectory(run.id) for run in store.runs.newest_first()]
        return {each.run.id: [store.request(step) for step in each.steps] for each in trajectories}


def reports():
    return {run.id: turnscope.show(run) for run in turnscope.runs()}
