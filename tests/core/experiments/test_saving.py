"""Writing a branch's edits back to the agent file."""

import codecs
import json

import pytest
from click.testing import CliRunner

import turnscope
from support.server import call, one_by_one
from turnscope import ReplaceText, TurnscopeError
from turnscope.cli import commands
from turnscope.experiments.saving import plan_save, save
from turnscope.formats.agent_file import load_agent

PROMPT = 'Be "brief".\nUse \\ and """ well.\n\nOlá.'
LAYOUTS = {
    "tables": '# Mine.\nsystem = "Be brief."  # Why.\ntask = "Go."\n\n[tools]  # Few.\npython = "tools.py"\n\n# Local.\n[model]\n{model}\n',
    "inline": "# Mine.\nsystem = 'Be brief.'  # Why.\ntask = 'Go.'\ntools = {{ python = 'tools.py' }}  # Few.\n[model]\n{model}",
    "dotted": '# Mine.\ntask = "Go."\ntools.python = "tools.py"  # Few.\ntools.timeout = 9\n\n[model]\n{model}\n',
    "scattered": 'task = "Go."\n[tools]\npython = "tools.py"\n[model]\n{model}\n[tools.kinds]\npay = "event"\n',
}


@pytest.mark.parametrize(
    ("layout", "mark", "encoding", "ending"),
    [
        ("tables", b"", "utf-8", "\n"),
        ("tables", codecs.BOM_UTF16_LE, "utf-16-le", "\r\n"),
        ("inline", codecs.BOM_UTF8, "utf-8", "\r\n"),
        ("dotted", b"", "utf-8", "\n"),
        ("scattered", b"", "utf-8", "\n"),
    ],
)
def test_only_the_edited_texts_change_however_the_file_is_written(agent, layout, mark, encoding, ending):
    text = LAYOUTS[layout].format(model=f'base_url = "{agent.url}"\nname = "small"')
    agent.path.write_bytes(mark + text.replace("\n", ending).encode(encoding))
    edit = ReplaceText(block="tools/1", text="Sends real money.")
    branch = turnscope.fork(turnscope.run(agent.path), 1, system=PROMPT, edits=[edit])
    assert turnscope.save(branch).written
    saved, data = load_agent(agent.path), agent.path.read_bytes()
    assert (saved.system, saved.tools.descriptions) == (PROMPT, {"pay": "Sends real money."})
    written = data.removeprefix(mark).decode(encoding)
    assert (data.startswith(mark), written.count("\n")) == (True, written.count(ending))
    assert all(line in written for line in text.splitlines() if not line.startswith(("system", "tools = ")))
    assert all(comment in written for comment in ("# Why.", "# Few.") if comment in text)
    assert turnscope.request(turnscope.run(agent.path), 1) == turnscope.request(branch, 1)
    assert (turnscope.save(branch).diff, agent.path.read_bytes()) == ("", data)


def test_edits_add_up_over_branches_and_the_memory_stays_out_of_the_file(agent, server, home):
    (home / "memory").mkdir(parents=True)
    (home / "memory" / "agent.md").write_text("- Ann likes tea.\n")
    server.script = one_by_one(call("temperature", {"city": "Oslo"}))
    run = turnscope.run(agent.write(tools='builtin = ["memory"]'))
    sent = turnscope.blocks(run, 2)[0].text
    with pytest.raises(TurnscopeError, match="a part of the prompt that Turnscope adds"):
        turnscope.save(turnscope.fork(run, 2, system=sent.replace("tea", "coffee"), mode="next"))
    first = turnscope.fork(run, 2, system=sent.replace("brief", "kind"))
    turnscope.save(first)
    edit = ReplaceText(block="tools/0", text="Your notebook.")
    second = turnscope.fork(first, 2, system=sent.replace("brief", "exact"), edits=[edit], faults={"last": "429"})
    assert "temperature result edited" in turnscope.save(turnscope.fork(second, 2)).notices[0]
    saved = load_agent(agent.path)
    assert (saved.system, saved.tools.descriptions) == ("Be exact.", {"memory": "Your notebook."})


def test_a_later_change_is_never_overwritten(agent, store):
    branch = turnscope.fork(turnscope.run(agent.path), 1, system="Be kind.")
    plan = plan_save(store.trajectory(branch.id))
    agent.write(limits="steps = 5")
    with pytest.raises(TurnscopeError, match="changed since the diff was made"):
        save(plan)
    assert "changed in other ways" in turnscope.save(branch, dry_run=True).notices[0]
    agent.path.write_text(text := agent.path.read_text().replace("Be brief.", "Be newer."))
    with pytest.raises(TurnscopeError, match="overwrite a later change"):
        turnscope.save(branch)
    assert agent.path.read_text() == text


def test_a_bundled_agent_and_a_run_without_a_fix_are_refused():
    run = turnscope.run("refunds", approve="none")
    with pytest.raises(TurnscopeError, match="has no edit of the system prompt"):
        turnscope.save(run)
    with pytest.raises(TurnscopeError, match="comes with Turnscope"):
        turnscope.save(turnscope.fork(run, 1, system="Check invoices.", mode="next"))


def test_the_path_that_an_imported_run_names_needs_a_yes(agent, tmp_path, monkeypatch):
    branch = turnscope.fork(turnscope.run(agent.path), 1, system="Be kind.")
    (tmp_path / "sent.turnscope").write_bytes(turnscope.export(branch))
    monkeypatch.setenv("TURNSCOPE_HOME", str(tmp_path / "elsewhere"))
    turnscope.import_logs(tmp_path / "sent.turnscope")
    with pytest.raises(TurnscopeError, match="was imported"):
        turnscope.save("last")
    unasked = CliRunner().invoke(commands(), ["save", "last"])
    assert (unasked.exit_code, load_agent(agent.path).system) == (2, "Be brief.")
    assert '+system = "Be kind."' in unasked.stdout
    assert "imported" in unasked.stderr
    agreed = CliRunner().invoke(commands(), ["save", "last", "--yes", "--json"])
    assert (json.loads(agreed.stdout)["written"], load_agent(agent.path).system) == (True, "Be kind.")
