"""An agent on the real OpenAI SDK, forked against a real model. Opt in with TURNSCOPE_LIVE_URL."""

import os

import pytest

import turnscope
from support.clients import CLIENTS, environment_with, keep_local

URL = os.environ.get("TURNSCOPE_LIVE_URL")
pytestmark = [
    pytest.mark.skipif(not URL, reason="set TURNSCOPE_LIVE_URL to a model's server"),
    pytest.mark.timeout(900),
]


def test_the_answer_follows_an_edited_result(outsider, monkeypatch):
    keep_local(URL, monkeypatch)
    monkeypatch.setenv("TASK", "What is the temperature in Oslo?")
    monkeypatch.setenv("SYSTEM", "")
    monkeypatch.setenv("WEATHER", "4 degrees Celsius")
    monkeypatch.setenv("TOOLS", "get_temperature")
    run = turnscope.record([environment_with("sdks") / "python", "-B", CLIENTS / "examples" / "with_openai_chat.py"])
    assert "4" in run.output

    branch = turnscope.fork(run, 2, tool_results={run.steps[0].tool_calls[0].id: "31 degrees Celsius"}, mode="relaunch")
    assert ("31" in branch.output, branch.receipt.replayed) == (True, 1)
