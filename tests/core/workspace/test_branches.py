import json
import os
import subprocess
import sys

import pytest

import turnscope
from support.agents import fingerprint, results_of, turnscope_process
from support.server import call, in_turn, one_by_one, say, use
from turnscope.store.recorder import Recorder
from turnscope.workspace import snapshots

PROJECT = {
    "src/calc.py": "def add(a, b):\n    return a - b\n",
    "test_calc.py": "import unittest, calc, helper\n"
    "class Test(unittest.TestCase):\n"
    "    def test(self):\n"
    "        self.assertEqual(calc.add(2, 3), helper.FIVE)\n",
    ".gitignore": ".venv/\n*.log\n",
    ".env": "TOKEN=hunter2hunter2\n",
    "old.log": "noise\n",
}
IDENTITY = ("-c", "user.name=Test", "-c", "user.email=test@example.test")
TEST = call("shell", {"command": ".venv/bin/python -m unittest 2>&1 | tail -1"})


def shell(command):
    return call("shell", {"command": command})


def edit(project, new):
    return call("edit_file", {"path": str(project / "src/calc.py"), "old": "a - b", "new": new})


def git(project, *arguments):
    subprocess.run(["git", *IDENTITY, *arguments], cwd=project, check=True, capture_output=True)


def changed(run, step=None):
    return {change.path: change.change for change in turnscope.files(run, step).changes}


@pytest.fixture
def project(agent):
    """A repository with a virtual environment that has a package of its own, and the project installed editable."""
    folder = agent.with_workspace("read_file", "edit_file", "write_file", "shell", files=PROJECT)
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder / ".venv"], check=True)
    (packages,) = folder.glob(".venv/lib/python*/site-packages")
    (packages / "helper.py").write_text("FIVE = 5\n")
    (packages / "project.pth").write_text(f"{folder / 'src'}\n")
    for arguments in (["init"], ["add", "src", "test_calc.py", ".gitignore"], ["commit", "-m", "Begin"]):
        git(folder, *arguments)
    return folder


def test_a_coding_task_forked_midway_sees_that_steps_files_and_leaves_the_folder_as_it_was(
    agent, server, project, either_way
):
    server.script = one_by_one(shell("echo plan > notes"), edit(project, "a * b"), TEST, shell("rm notes"))
    run = turnscope.run(agent.path)
    assert results_of(run)[2].startswith("FAILED")
    assert [changed(run, step) for step in (1, 2, 3, 4)] == [
        {"notes": "added"},
        {"src/calc.py": "changed"},
        {},
        {"notes": "deleted"},
    ]
    before = fingerprint(project)

    server.queued = [
        use(call("read_file", {"path": str(project / "src/calc.py")}), shell(f"cat {project}/notes .env old.log; pwd")),
        use(edit(project, "a + b"), TEST),
        use(shell(f"echo more >> old.log; git {' '.join(IDENTITY)} commit -qam Fix; git log --format=%s")),
        use(call("write_file", {"path": ".venv/planted", "content": ""})),
        say("Fixed."),
    ]
    branch = turnscope.fork(run, 2)
    _, source, seen, _, tested, log, planted = results_of(branch)
    assert (source, seen) == (PROJECT["src/calc.py"], f"plan\nTOKEN=hunter2hunter2\nnoise\n{project}\n")
    assert (tested, log, "read-only" in planted) == ("OK\n", "Fix\nBegin\n", True)
    assert fingerprint(project) == before
    assert {each.path: each.change for each in turnscope.diff(run, branch).files} == {
        "notes": "added",
        "src/calc.py": "changed",
    }

    server.queued = [use(TEST), say("Still fixed.")]
    assert results_of(turnscope.fork(branch, 4))[-1] == "OK\n"
    assert fingerprint(project) == before


def test_python_tools_in_a_branch_work_in_the_copy(agent, server, either_way):
    project = agent.with_workspace()
    agent.add_tools(
        "def save(path: str) -> str:\n    pathlib.Path(path).write_text('x')\n"
        "    return str(pathlib.Path(path).resolve())"
    )
    server.queued = [say("Nothing.")]
    server.script = one_by_one(call("save", {"path": "near"}), call("save", {"path": str(project / "far")}))
    branch = turnscope.fork(turnscope.run(agent.path), 1)
    assert results_of(branch) == [str(project / "near"), str(project / "far")]
    assert (changed(branch), list(project.iterdir())) == ({"far": "added", "near": "added"}, [])


def test_a_snapshot_says_what_it_left_out_and_never_stores_it(agent, server, project, store):
    (project / "video.bin").write_bytes(b"large" * 1_100_000)
    (project / "id_rsa").write_text("private hunter2")
    (project / "src" / ".gitignore").write_text("!keep.log\ndraft*\n[unclosed\n\\")
    for name in ("keep.log", "draft.txt"):
        (project / "src" / name).touch()
    os.mkfifo(project / "pipe")
    repository = fingerprint(project / ".git")
    run = turnscope.run(agent.path)
    assert turnscope.files(run).left_out == {
        ".env": "secret",
        ".git": "git",
        ".venv": "ignored",
        "id_rsa": "secret",
        "old.log": "ignored",
        "pipe": "unreadable",
        "src/draft.txt": "ignored",
        "video.bin": "large",
    }
    rows = store.content.rows({row[0] for row in store.database.rows("SELECT id FROM content")})
    assert not any(b"hunter2" in row.data for row in rows.values())
    assert fingerprint(project / ".git") == repository


def test_only_what_changed_is_stored_and_a_deleted_run_frees_it(agent, server, store):
    agent.with_workspace(
        "shell", files={f"{folder}/{name}": f"{folder}{name}" for folder in "abcd" for name in range(50)}
    )
    server.script = one_by_one(shell("printf x0 > a/0"), shell("printf y0 > a/0"))
    run = turnscope.run(agent.path)
    steps = store.trajectory(run.id).steps
    ids = [{entry.content for _, entry in store.snapshots.walk(step.files)} for step in steps]
    assert [len(ids[1] - ids[0]), len(ids[2] - ids[1])] == [2, 2]  # The file and its folder.

    branch = turnscope.fork(run, 2)
    store.delete(run.id)
    assert changed(branch) == {"a/0": "changed"}
    store.delete(branch.id)
    assert (store.database.value("SELECT count(*) FROM content"), store.folder_of(branch.id).exists()) == (0, False)


def test_odd_names_links_and_modes_come_back_in_a_copy(agent, server, store):
    project = agent.with_workspace(files={"a b/\n.txt": "", "run": "#!/bin/sh", os.fsdecode(b"\xff"): b"\0\xff"})
    (project / "run").chmod(0o755)
    (project / "empty").mkdir()
    (project / "link").symlink_to("a b/../absent/")
    branch = turnscope.fork(turnscope.run(agent.path), 1)
    assert fingerprint(store.folder_of(branch.id) / "files") == fingerprint(project)


def test_a_missing_or_huge_workspace_is_refused_before_anything_is_sent(agent, server, monkeypatch):
    project = agent.with_workspace(files=dict.fromkeys("abc", ""))
    monkeypatch.setattr(snapshots, "MOST_FILES", 2)
    with pytest.raises(turnscope.TurnscopeError, match="holds more than 2 files"):
        turnscope.run(agent.path)
    project.rename(project.with_name("moved"))
    with pytest.raises(turnscope.TurnscopeError, match="project is not a folder"):
        turnscope.run(agent.path)
    assert (server.bodies, turnscope.runs()) == ([], [])


@pytest.fixture
def branched(agent, server):
    """The run leaves a=run, b=run and `stray`. Its branch has a=run, b=branch, a program, and a folder where c was."""
    folder = agent.with_workspace("shell", files=dict.fromkeys("abcd", "start\n"))
    server.script = one_by_one(shell("echo run > a"), shell("echo run > b; touch stray"))
    run = turnscope.run(agent.path)
    server.script = in_turn(None, use(shell("echo branch > b; rm c; mkdir c; touch c/tool; chmod +x c/tool")))
    return folder, run, turnscope.fork(run, 2)


def test_applying_makes_the_folder_like_the_branch_and_can_be_undone(branched, store):
    folder, run, branch = branched
    before = fingerprint(folder)
    assert turnscope.apply(branch) == ["b", "c", "c/tool", "stray"]
    assert fingerprint(folder) == fingerprint(store.folder_of(branch.id) / "files")
    assert turnscope.apply(branch) == []
    turnscope.apply(branch, 1)
    turnscope.apply(run)
    assert fingerprint(folder) == before


def test_applying_previews_and_refuses_to_overwrite_later_work(branched):
    folder, _, branch = branched
    for name in "abd":
        (folder / name).write_text("mine\n")
    before = fingerprint(folder)
    for flags, message in ((["--yes"], "would overwrite later work in: b."), (["--skip-conflicts"], "Pass --yes")):
        refused = turnscope_process("apply", branch.id, *flags, text=True)
        assert (refused.returncode, message in refused.stderr, "stray  deleted" in refused.stderr) == (2, True, True)
    assert fingerprint(folder) == before
    assert turnscope_process("apply", branch.id, "--skip-conflicts", "--yes").returncode == 0
    assert ([(folder / name).read_text() for name in "abd"], (folder / "c/tool").exists()) == (["mine\n"] * 3, True)


def test_applying_to_a_folder_that_was_reset_brings_the_shared_steps_too(branched):
    folder, _, branch = branched
    (folder / "a").write_text("start\n")
    turnscope.apply(branch)
    assert (folder / "a").read_text() == "run\n"


def test_a_file_can_be_applied_in_the_place_of_a_folder_that_holds_an_empty_one(agent, server):
    folder = agent.with_workspace("shell", files={"d/a": ""})
    (folder / "d/empty").mkdir()
    run = turnscope.run(agent.path)
    server.script = one_by_one(shell("rm -r d; echo file > d"))
    assert (turnscope.apply(turnscope.fork(run, 1)), (folder / "d").read_text()) == (["d", "d/a"], "file\n")


def test_a_call_whose_snapshot_was_cut_short_gets_it_on_resuming(agent, server, monkeypatch):
    agent.with_workspace("shell")
    server.script = one_by_one(shell("touch made"))
    with monkeypatch.context() as patch:
        patch.setattr(Recorder, "files_after", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            turnscope.run(agent.path)
    assert changed(turnscope.resume("last"), 1) == {"made": "added"}


def test_the_files_command_shows_a_diff(branched):
    report = json.loads(turnscope_process("files", branched[2].id, "--step", 2, "--json").stdout)
    assert report["changes"][0] == {"path": "b", "change": "changed", "diff": "@@ -1,1 +1,1 @@\n-start\n+branch\n"}
