"""Unmodified agents on the real SDKs are recorded, forked and refused a call."""

import json
import re
import time

import pytest

import turnscope
from support.agents import results_of
from support.clients import CLIENTS, environment_with, keep_local
from support.providers import Provider
from support.server import call, in_turn, results, use
from turnscope import Decision

pytestmark = [pytest.mark.clients, pytest.mark.timeout(900)]
AGENTS = {
    "openai_chat": "openai-chat",
    "openai_responses": "openai-responses",
    "anthropic": "anthropic",
    "google_genai": "gemini",
    "pydantic_ai": "openai-chat",
    "langgraph": "openai-chat",
    "openai_agents": "openai-responses",
}
OSLO, LIMA, PUNE = (call("get_temperature", {"city": city}, city) for city in ("Oslo", "Lima", "Pune"))


@pytest.fixture(params=AGENTS)
def sdk(request, outsider, monkeypatch):
    python = environment_with("sdks") / "python"
    with Provider(AGENTS[request.param]) as provider:
        keep_local(provider.url, monkeypatch)
        yield provider, [python, "-B", CLIENTS / "examples" / f"with_{request.param}.py"]
    assert provider.refusals == []


def test_recorded_and_forked_with_an_edited_result_and_an_edited_prompt(sdk):
    provider, command = sdk
    provider.script = in_turn(use(OSLO), use(LIMA))
    run = turnscope.record(command)
    assert (run.output, results_of(run)) == ("Heard: 4 C in Lima\n", ["4 C in Oslo", "4 C in Lima"])
    assert [turnscope.request(run, step.number) for step in run.steps] == provider.bodies
    assert {step.lane for step in run.steps} == {"main"}

    branch = turnscope.fork(run, 2, tool_results={"Oslo": "31 C"}, mode="relaunch")
    assert [results(request) for request in provider.requests[3:]] == [["31 C"], ["31 C", "4 C in Lima"]]
    assert (branch.output, branch.receipt.replayed, branch.receipt.drift) == (run.output, 1, ())

    branch = turnscope.fork(run, 2, system="Be kind.", mode="relaunch")
    assert [request["messages"][0]["content"] for request in provider.requests[5:]] == ["Be kind."] * 2
    assert branch.output == run.output


def test_calls_are_denied_and_edited(sdk, outsider):
    provider, command = sdk
    provider.script = in_turn(
        use(call("pay", {"amount": 1}, "alone")), use(call("pay", {"amount": 2}, "first"), OSLO, LIMA), use(PUNE)
    )

    def person(approval):
        if approval.arguments == {"amount": 1}:
            time.sleep(0.7)  # Long enough for the SDK to get what keeps its connection alive.
        if approval.arguments == {"city": "Lima"}:
            return Decision(choice="allow", arguments={"city": "Quito"})
        return approval.tool != "pay"

    run = turnscope.record(command, approve=person)
    assert run.output == "Heard: 4 C in Pune\n"
    assert sorted(outsider.ran) == ["temperature Oslo", "temperature Pune", "temperature Quito"]
    denied = "The user denied this call to pay, so it did not run."
    assert results(provider.requests[-1]) == [denied, denied, "4 C in Oslo", "4 C in Quito", "4 C in Pune"]
    assert json.dumps(json.loads(provider.bodies[-1])).count("cache_control") <= 1


def test_gemini_calls_without_ids(outsider, monkeypatch):
    def without_ids(*given):
        raw = answer(*given)
        raw.chunks = [re.sub(rb'"id": "\w+", ', b"", chunk) for chunk in raw.chunks]
        return raw

    command = [environment_with("sdks") / "python", "-B", CLIENTS / "examples" / "with_google_genai.py"]
    with Provider("gemini") as provider:
        keep_local(provider.url, monkeypatch)
        answer, provider.api.answer = provider.api.answer, without_ids
        provider.script = in_turn(use(call("pay", {"amount": 1}), OSLO, LIMA), use(PUNE), use(OSLO))
        run = turnscope.record(command, approve=lambda approval: approval.tool != "pay")
        seen = results(provider.requests[-1])
        assert seen[1:] == results_of(run)[1:] == [f"4 C in {city}" for city in ("Oslo", "Lima", "Pune", "Oslo")]
        edit = {run.steps[0].tool_calls[2].id: "Hot", run.steps[1].tool_calls[0].id: "Wet"}
        turnscope.fork(run, 3, tool_results=edit, mode="relaunch", approve="all")
    assert (results(provider.requests[-1]), provider.refusals) == ([*seen[:2], "Hot", "Wet", seen[4]], [])
