"""What the loop does about unusual replies and refusals, on each API."""

import pytest

import turnscope
from support.agents import AgentFolder, results_of
from support.providers import PROTOCOLS, Provider
from support.server import call, one_by_one, say, use


@pytest.fixture(params=PROTOCOLS)
def provider(request):
    with Provider(request.param) as started:
        yield started


@pytest.fixture
def agent(tmp_path, provider):
    return AgentFolder(tmp_path / "agent", provider.url)


def run_on(provider, agent, **sections):
    return turnscope.run(agent.write(model=f'protocol = "{provider.protocol}"', **sections))


def test_no_call_of_a_cut_off_reply_runs(provider, agent):
    provider.queued = [use(call("pay", {"amount": 1}), call("pay", '{"amou'), text="Paying.") | {"finish": "length"}]
    run = run_on(provider, agent)
    assert (run.status, run.steps[0].cut_off, agent.ran, provider.refusals) == ("finished", True, [], [])
    assert "cut off" in results_of(run)[0]


@pytest.mark.parametrize("provider", ["anthropic", "gemini"], indirect=True)
def test_a_paused_reply_is_not_the_answer(provider, agent):
    provider.queued = [say("Searching.") | {"finish": "pause"}, use(call("pay", {"amount": 1})), say("Done.")]
    assert (run_on(provider, agent).answer, agent.ran, provider.refusals) == ("Done.", ["pay 1"], [])


@pytest.mark.parametrize("provider", PROTOCOLS[1:], indirect=True)
def test_refused_reasoning_is_repaired_in_a_step_that_says_so(provider, agent):
    provider.script = one_by_one(call("pay", {"amount": 1}))
    assert run_on(provider, agent, limits="steps = 1").stop_reason == "steps"
    provider.api.seal = "rotated"
    run = turnscope.resume("last", steps=5)
    assert (run.answer, agent.ran, len(provider.refusals)) == ("Heard: paid 1", ["pay 1"], 1)
    assert [action.kind for action in run.steps[-1].actions] == ["repaired"]


def test_a_subagent_that_is_summarised_and_stopped_resumes_and_forks_anywhere(provider, agent):
    agent.add_tools('def page(n: int) -> str:\n    _log(f"page {n}")\n    return f"page {n}:" + " word" * 400')

    def script(request):
        system, last = request["messages"][0]["content"], request["messages"][-1]
        seen = [each["content"] for each in request["messages"] if each["role"] == "tool"]
        if "context is full" in system:
            return say("Some pages were read.")
        if "Another agent" not in system:
            return say(last["content"]) if seen else use(call("subagent", {"task": "Read."}))
        number = int(seen[-1].split(":")[0].split()[1]) if seen else 0
        return use(call("page", {"n": number + 1})) if number < 5 else say("All read.")

    provider.script = script
    context = '[context]\nwindow = 1900\nwhen_full = "summarise"'
    run = run_on(provider, agent, tools='builtin = ["subagent"]', limits="steps = 2", more=context)
    for steps in range(3, 9):
        run = turnscope.resume(run, steps=steps)
    assert (run.answer, agent.ran) == ("All read.", [f"page {number}" for number in range(1, 6)])
    assert "summarised" in [action.kind for step in run.steps for action in step.actions]
    assert {turnscope.fork(run, step.number).answer for step in run.steps} == {"All read."}
    assert provider.refusals == []
