"""A real command-line coding agent, recorded and forked with its files."""

import pytest

import turnscope
from support.agents import fingerprint, results_of
from support.clients import environment_with, keep_local
from support.server import call, one_by_one, use

pytestmark = [pytest.mark.clients, pytest.mark.timeout(900)]


def bash(command):
    return call("bash", {"command": command})


def test_it_is_forked_with_its_files(outsider, server, monkeypatch, tmp_path, either_way):
    mini, project = environment_with("mini-swe-agent") / "mini", outsider.folder
    keep_local(server.url, monkeypatch)
    monkeypatch.setenv("MSWEA_GLOBAL_CONFIG_DIR", str(tmp_path / "settings"))
    (project / "calc.py").write_text("def add(a, b):\n    return a - b\n")
    server.script = one_by_one(
        bash(f"echo 'from calc import add' > {project}/check.py; echo 'print(add(2, 3))' >> check.py; date +%N"),
        bash(f"sed -i 's/a - b/a * b/' {project}/calc.py"),
        bash("python3 -B check.py"),
        bash("echo COMPLETE_TASK_AND_SUBMIT_FINAL_OUTPUT"),
    )
    command = [mini, "--model", "openai/small", "--task", "Fix add.", "--yolo", "--exit-immediately"]
    run = turnscope.record(command, workspace=".")
    assert run.exit_code == 0, run.output
    assert ("6" in results_of(run)[2], [change.path for change in turnscope.files(run, 2).changes]) == (
        True,
        ["calc.py"],
    )
    before = fingerprint(project)

    server.queued = [use(bash(f"sed -i 's/a - b/a + b/' {project}/calc.py"))]
    branch = turnscope.fork(run, 2, tool_results={run.steps[0].tool_calls[0].id: "It adds wrongly."}, mode="relaunch")
    assert branch.exit_code == 0, branch.output
    assert ("5" in results_of(branch)[2], branch.receipt.files_differing, fingerprint(project)) == (True, (), before)
    assert all(b"It adds wrongly." in body for body in server.bodies[4:])
    assert turnscope.diff(run, branch).files[0].diff.endswith("-    return a * b\n+    return a + b\n")
