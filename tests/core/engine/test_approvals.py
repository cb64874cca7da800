import asyncio

import pytest

import turnscope
from support.server import call, in_turn, use
from turnscope import Decision


@pytest.fixture
def asking(agent, server):
    server.script = in_turn(use(call("pay", {"amount": 5}), text="Paying now."))
    return agent.write(permissions="")


@pytest.mark.parametrize(
    ("approve", "ran", "result"),
    [
        ("all", ["pay 5"], "paid 5"),
        ("none", [], "The user denied this call to pay, so it did not run."),
        (lambda _: True, ["pay 5"], "paid 5"),
        (lambda _: asyncio.sleep(0, True), ["pay 5"], "paid 5"),
        (lambda _: False, [], "The user denied this call to pay, so it did not run."),
        (lambda _: Decision(choice="deny", text="Too much"), [], "so it did not run. Reason: Too much"),
        (lambda _: Decision(choice="answer", text="already paid"), [], "already paid"),
        (lambda _: Decision(choice="allow", arguments={"amount": "x"}), [], 'received string "x"'),
    ],
)
def test_each_answer_has_its_effect_and_the_model_hears_of_it(asking, agent, approve, ran, result):
    run = turnscope.run(asking, approve=approve)
    assert agent.ran == ran
    assert run.answer.endswith(result)


def test_proposed_and_executed_arguments_are_both_kept(asking, agent):
    asked = []
    run = turnscope.run(asking, approve=lambda a: asked.append(a) or Decision(choice="allow", arguments={"amount": 2}))
    made = run.steps[0].tool_calls[0]
    assert (made.arguments, made.executed_arguments, agent.ran) == ({"amount": 5}, {"amount": 2}, ["pay 2"])
    assert 'changed the arguments to {"amount": 2}' in made.result
    assert [(each.tool, each.said, each.step) for each in asked] == [("pay", "Paying now.", 1)]


def test_a_deny_rule_beats_approve_all(asking, agent):
    run = turnscope.run(agent.write(permissions='pay = "deny"'), approve="all")
    assert (agent.ran, run.steps[0].tool_calls[0].approval.by) == ([], "rule")


def test_allowing_for_the_run_covers_that_tool_in_that_run_only(asking, agent, server):
    server.script = in_turn(
        use(call("pay", {"amount": 1}), call("pay", {"amount": 2})),
        use(call("pay", {"amount": 3}), call("temperature", {"city": "Oslo"})),
    )
    asked = []

    def approve(approval):
        asked.append(approval.tool)
        return Decision(choice="allow_for_run")

    run = turnscope.run(asking, approve=approve)
    assert (asked, len(agent.ran)) == (["pay", "temperature"], 4)
    turnscope.fork(run, 2, approve=approve)
    assert asked == ["pay", "temperature"] * 2


def test_stop_ends_the_run_and_withdraws_its_other_questions(asking, agent, server, store):
    server.script = in_turn(use(call("pay", {"amount": 1}), call("pay", {"amount": 2})))
    asked = []
    run = turnscope.run(asking, approve=lambda approval: asked.append(approval) or Decision(choice="stop"))
    assert (run.status, run.stop_reason, agent.ran, len(asked)) == ("stopped", "cancelled", [], 1)
    assert store.approvals.waiting() == []


def test_an_approver_that_raises_fails_the_run_without_allowing(asking, agent):
    with pytest.raises(ZeroDivisionError):
        turnscope.run(asking, approve=lambda _: 1 / 0)
    assert (turnscope.show("last").status, agent.ran) == ("failed", [])


def test_an_approver_that_returns_nothing_is_no_yes(asking, agent):
    with pytest.raises(turnscope.TurnscopeError, match="must return True, False or a Decision"):
        turnscope.run(asking, approve=lambda _: None)
    assert agent.ran == []


def test_permissions_tightened_since_a_run_bind_its_forks_and_loosened_ones_do_not(asking, agent):
    run = turnscope.run(agent.write(permissions='default = "allow"\ntemperature = "deny"'))
    agent.write(permissions='default = "allow"\npay = "deny"')
    branch = turnscope.fork(run, 1)
    assert (agent.ran, branch.steps[0].tool_calls[0].outcome) == (["pay 5"], "denied")
    assert branch.notices == ["The agent file's permissions are now stricter, and apply: pay = deny."]
