"""The manual's examples run."""

import re
import shlex
from pathlib import Path

import turnscope
from support.agents import turnscope_process
from support.server import call, in_turn, use

ROOT = Path(__file__).parents[1]


def examples(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


def test_the_readmes_terminal_example():
    for line in examples("README.md", "sh")[1].splitlines():
        ended = turnscope_process(*shlex.split(line)[1:])
        assert ended.returncode == 0, ended.stderr
    assert b"credit note CN-77" in ended.stdout


def test_the_python_example():
    exec(examples("docs/commands.md", "python")[0], {})
    assert len(turnscope.runs()) == 2


def test_the_agent_example(tmp_path, server):
    (agent,), (tools,) = examples("docs/agents.md", "toml"), examples("docs/agents.md", "python")
    assert agent.count("http://") == 1
    (tmp_path / "agent.toml").write_text(re.sub(r'http://[^"]*', server.url, agent))
    (tmp_path / "tools.py").write_text(tools)
    server.script = in_turn(use(call("count_stock", {"item": "lamp"})))
    assert '"units": 3' in turnscope.run(tmp_path).answer
