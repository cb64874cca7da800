"""Edits and refusals hold for agents that do more with their history than add to it."""

import json

import pytest

import turnscope
from support.agents import results_of
from support.server import call, results, say, use

DENIED = "The user denied this call to pay, so it did not run."


def after(*calls):
    """Each call follows the result of the one before. Requests without tools are side calls."""

    def script(request):
        if "tools" not in request:
            return say("So far, so good.")
        ids = [each["id"] for each in calls]
        answered = [message["tool_call_id"] for message in request["messages"] if message["role"] == "tool"]
        is_summed_up = request["messages"][1]["content"] == "So far, so good."
        at = ids.index(answered[-1]) + 1 if answered else len(calls) - 1 if is_summed_up else 0
        return use(calls[at]) if at < len(calls) else say("Done")

    return script


PAY = call("pay", {"amount": 5}, "pay")
OSLO, LIMA, PUNE = (call("temperature", {"city": city}, city) for city in ("Oslo", "Lima", "Pune"))


def last(server):
    return json.loads(server.bodies[-1])


@pytest.mark.parametrize("habit", ["doubting", "reviewing", "glancing", "reminding"])
def test_a_refusal_stays_in_its_place(outsider, server, habit):
    server.script = after(PAY, OSLO, LIMA, PUNE)
    run = outsider.record(habit, approve=lambda approval: approval.tool != "pay" and len(server.bodies) < 12)
    assert results(last(server)) == [DENIED, "4 C in Oslo", "4 C in Lima", "4 C in Pune"]
    assert (run.answer, run.steps[-1].lane) == ("Done", "main")


@pytest.mark.parametrize("habit", ["doubting", "reviewing", "glancing", "reminding"])
def test_edits_hold(outsider, server, habit):
    server.script = after(OSLO, LIMA, PUNE)
    branch = turnscope.fork(outsider.record(habit), 2, tool_results={"Oslo": "Hot"}, model="large", mode="relaunch")
    assert (results(last(server)), last(server)["model"]) == (["Hot", "4 C in Lima", "4 C in Pune"], "large")
    assert branch.answer == "Done"


def test_another_model_holds_after_a_summary_but_not_for_the_summariser(outsider, server):
    server.script = after(OSLO, LIMA, PUNE)
    branch = turnscope.fork(outsider.record("summarising"), 2, model="large", mode="relaunch")
    assert [json.loads(body)["model"] for body in server.bodies[5:]] == ["large", "small", "large", "large"]
    turnscope.fork(branch, 4, system="Be kind.", mode="relaunch")
    assert (last(server)["model"], last(server)["messages"][0]["content"]) == ("large", "Be kind.")


def test_an_edited_prompt_is_not_given_to_the_agent_that_takes_over(outsider, server):
    server.script = after(OSLO, LIMA)
    turnscope.fork(outsider.record("handing"), 1, system="Be kind.", mode="relaunch")
    assert [json.loads(body)["messages"][0]["content"][-8:] for body in server.bodies[3:]] == [
        *["Be kind."] * 2,
        "Bill it.",
    ]


def test_calls_that_share_an_id_get_their_own_results(outsider, server):
    server.queued = [use(OSLO, LIMA | {"id": "Oslo"}), say("Done")]
    assert results_of(outsider.record()) == ["4 C in Oslo", "4 C in Lima"]
