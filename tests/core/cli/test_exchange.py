import json

from click.testing import CliRunner

import turnscope
from support.logs import as_lines
from support.server import say
from support.sessions import claude_session
from turnscope.cli import commands

SECRET = "sk-proj-" + "Zq7" * 14


def cli(*arguments, **options):
    return CliRunner().invoke(commands(), list(map(str, arguments)), catch_exceptions=False, **options)


def test_import_prints_only_json_and_warnings_alone_exit_0(tmp_path):
    (path := tmp_path / "log").write_text(as_lines(claude_session(2)) + '{"type": "us')
    ended = cli("import", path, "--json")
    warning = "log: line 7 is cut short or is not JSON, and was skipped."
    report = {"runs": [turnscope.runs()[0].id], "model_calls": 3, "tool_calls": 2, "warnings": [warning]}
    assert (ended.exit_code, json.loads(ended.stdout), ended.stderr) == (0, report, f"Warning: {warning}\n")


def test_import_reads_standard_input_and_refuses_what_is_no_log():
    assert "3 steps  Read the files." in cli("import", "-", input=as_lines(claude_session(2))).stdout
    ended = cli("import", "-", input="Hello")
    assert (ended.exit_code, ended.stderr) == (2, "Error: Cannot import the text: it is neither JSON nor a cassette.\n")


def test_export_masks_what_is_for_sharing_and_says_what_it_left(agent, server, tmp_path):
    server.queued = [say(f"The key is {SECRET}")]
    run, path = turnscope.run(agent.path), tmp_path / "out"
    assert cli("export", "last", "--format", "markdown", "-o", path).stderr.startswith("Masked: ")
    assert SECRET not in path.read_text()
    assert SECRET in cli("export", "last", "--format", "markdown", "--no-mask", "-o", "-").stdout
    assert cli("export", "last", "-o", path).stderr.startswith("Warning: not masked: ")
    assert turnscope.show(run) == run
    refused = cli("export", "last", "-o", path / "under a file")
    assert (refused.exit_code, "Traceback" in refused.output) == (2, False)
