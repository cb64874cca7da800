import json

import pytest

import turnscope
from support.agents import results_of
from support.server import call, in_turn, results, say, use
from turnscope import Decision, RemoveBlock

PARENT = in_turn(use(call("pay", {"amount": 1}, "first"), call("subagent", {"task": "Check Oslo."}, "helper")))


def script(request):
    if request["messages"][1]["content"] != "Check Oslo.":
        return PARENT(request)
    return say(f"Found {results(request)[0]}") if results(request) else use(call("temperature", {"city": "Oslo"}, "t"))


@pytest.fixture
def delegating(agent, server):
    def run(approve="ask", **sections):
        agent.write(tools='builtin = ["subagent"]', **sections)
        server.script = script
        return turnscope.run(agent.path, approve=approve)

    return run


def test_a_subagent_has_its_own_lane_and_context(delegating, server):
    run = delegating()
    assert [step.lane for step in run.steps] == ["main", "subagent 1.2", "subagent 1.2", "main"]
    assert run.answer == "Heard: Found 4 C in Oslo"
    own = json.loads(server.bodies[1])
    assert (len(own["messages"]), own["messages"][0]["content"][:9]) == (2, "Be brief.")
    assert [tool["function"]["name"] for tool in own["tools"]] == ["temperature", "pay"]
    assert [block.kind for block in turnscope.blocks(run, 4) if block.new] == ["call", "call", "result", "result"]
    assert run.steps[0].tool_calls[1].kind == "collaboration"


def test_it_has_its_parents_permissions_and_edits(delegating, agent, server):
    run = delegating(permissions='default = "allow"\ntemperature = "deny"')
    assert (agent.ran, "permissions denied" in run.answer) == (["pay 1"], True)
    pay = next(block.id for block in turnscope.blocks(run, 1) if block.tool == "pay")
    turnscope.fork(run, 1, system="Be kind.", edits=[RemoveBlock(block=pay)])
    own = json.loads(server.bodies[-3])
    assert (own["messages"][0]["content"][:8], len(own["tools"])) == ("Be kind.", 1)


def test_it_spends_its_parents_budget_and_resumes_where_it_stopped(delegating, agent):
    run = delegating(limits="steps = 2")
    assert (run.stop_reason, results_of(run)) == ("steps", ["paid 1", None, "4 C in Oslo"])
    branch = turnscope.fork(run, 3, tool_results={"t": "hot"})
    assert turnscope.show(run) == run
    resumed = turnscope.resume(run, steps=10)
    assert (resumed.answer, branch.answer) == ("Heard: Found 4 C in Oslo", "Heard: Found hot")
    assert (agent.ran, turnscope.show(branch)) == (["pay 1", "temperature Oslo"], branch)


def test_a_fork_inside_it_reaches_the_parent(delegating, agent):
    run = delegating()
    branch = turnscope.fork(run, 3, tool_results={"t": "31 C"})
    assert (branch.answer, len(branch.steps), agent.ran) == ("Heard: Found 31 C", 4, ["pay 1", "temperature Oslo"])
    refused = turnscope.fork_call(run, 2, "t", Decision(choice="deny"))
    assert refused.answer.startswith("Heard: Found The user denied")
    assert len(turnscope.fork_call(run, 1, "helper", Decision(choice="deny")).steps) == 2
    assert (turnscope.show(run), agent.ran) == (run, ["pay 1", "temperature Oslo"])
    with pytest.raises(turnscope.TurnscopeError, match="first seen in request 4"):
        turnscope.fork(run, 2, tool_results={"helper": "x"})
