"""A disk that fills, or cannot be written."""

import json
import resource
import subprocess
from random import Random

import pytest

import turnscope
from support.agents import command, turnscope_process
from support.integrity import requests_by_run
from support.logs import as_lines
from support.server import call, say, turn, use
from support.sessions import claude_session
from turnscope.tools import sandbox


def with_room_for(size, *arguments):
    """No file can grow past the size, as on a full disk."""
    return turnscope_process(*arguments, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)))


@pytest.fixture
def wordy(server):
    def script(request):
        words = Random(turn(request)).randbytes(8000).hex()
        return use(call("pay", {"amount": turn(request)}), text=words) if turn(request) < 15 else say("Done.")

    server.script = script


def test_a_run_that_fills_the_disk_stops_keeps_its_steps_and_resumes(wordy, agent, server, home):
    ended = with_room_for(900_000, "run", agent.path)
    assert (ended.returncode, b"Traceback" in ended.stderr) == (2, False), ended.stderr
    assert b"space" in ended.stderr
    (stored,) = requests_by_run(home).values()
    assert 1 < len(server.bodies) < 16
    assert stored[: len(server.bodies)] == server.bodies
    assert turnscope.resume("last", approve="all").answer == "Done."
    assert len(agent.ran) == len(set(agent.ran))


def test_a_recorded_agent_outlives_a_full_disk_and_is_told(wordy, outsider, server, home):
    ended = with_room_for(900_000, "record", "--", *outsider.command())
    assert (ended.returncode, ended.stdout, b"Traceback" in ended.stderr) == (0, b"Done.\n", False), ended.stderr
    assert b"not recorded" in ended.stderr
    (stored,) = requests_by_run(home).values()
    assert 1 < len(stored) < len(server.bodies)
    assert stored == server.bodies[: len(stored)]


def test_an_import_that_does_not_fit_changes_nothing(agent, home, tmp_path):
    turnscope.run(agent.path)
    before = requests_by_run(home)
    (log := tmp_path / "session.jsonl").write_text(as_lines(claude_session(600)))
    ended = with_room_for(200_000, "import", log)
    assert (ended.returncode, b"space" in ended.stderr, b"Traceback" in ended.stderr) == (2, True, False), ended.stderr
    assert requests_by_run(home) == before


@pytest.mark.skipif(not sandbox.bubblewrap(), reason="a read-only mount needs bubblewrap")
def test_a_store_on_a_read_only_disk_can_be_read_and_says_why_it_cannot_be_written(agent, server, home, tmp_path):
    def read_only(*arguments):
        mount = [sandbox.bubblewrap(), "--dev-bind", "/", "/", "--ro-bind", home, home]
        return subprocess.run([*mount, *command(*arguments)], capture_output=True, check=False)

    run = turnscope.run(agent.path)
    assert json.loads(read_only("show", "last", "--json").stdout)["answer"] == run.answer
    assert read_only("request", "last", 1).stdout == server.bodies[0]
    assert read_only("open", "--screenshot", tmp_path / "window.png").returncode == 0
    refused = read_only("run", agent.path)
    assert (refused.returncode, b"read-only" in refused.stderr.lower(), len(server.bodies)) == (2, True, 1), (
        refused.stderr
    )
