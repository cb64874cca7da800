import json

import pytest

import turnscope
from support.agents import results_of
from support.server import call, in_turn, one_by_one, say, use

SCHEMA = {"type": "object", "properties": {"degrees": {"type": "integer"}}, "required": ["degrees"]}
CHECKS = """
def polite(answer):
    return None if "please" in answer else "Say please."

def plausible(result, arguments):
    assert arguments["city"] != "Atlantis", f"{result} cannot be"
"""


def verdicts(run):
    return [action.kind for step in run.steps for action in step.actions]


def told(server, number):
    return json.loads(server.bodies[number - 1])["messages"][-1]["content"]


def test_a_schema_sends_its_complaint_back_until_the_answer_fits(agent, server):
    (agent.folder / "schema.json").write_text(json.dumps(SCHEMA))
    agent.write(more='[verify]\njson_schema = "schema.json"')
    server.script = in_turn(say("Four."), say('{"degrees": "4"}'), say('```json\n{"degrees": 4}\n```'))
    run = turnscope.run(agent.path)
    assert (run.status, verdicts(run)) == ("finished", ["rejected", "rejected", "verified"])
    assert "not valid JSON" in told(server, 2)
    assert 'field "degrees": expected integer, received string "4"' in told(server, 3)


def test_a_command_judges_the_workspace_and_gets_the_answer(agent, server, either_way):
    agent.with_workspace("write_file", more='[verify]\ncommand = "cat result && grep -q Done"')
    server.script = in_turn(
        say("Done"), use(call("write_file", {"path": "result", "content": "1"})), say("Eh"), say("Done")
    )
    assert verdicts(turnscope.run(agent.path)) == ["rejected", "rejected", "verified"]
    assert "exited with code 1:\ncat: result: No such file" in told(server, 2)


def test_functions_check_the_final_answer_tool_and_a_result(agent, server):
    (agent.folder / "checks.py").write_text(CHECKS)
    verify = '[verify]\nfunction = "checks.py:polite"\nresults = { temperature = "checks.py:plausible" }'
    agent.write(tools='builtin = ["final_answer"]', more=verify)
    server.script = one_by_one(
        *(call("temperature", {"city": city}) for city in ("Atlantis", "Oslo")),
        *(call("final_answer", {"answer": answer}) for answer in ("Go.", "Go, please.")),
    )
    run = turnscope.run(agent.path)
    assert (run.answer, verdicts(run)) == ("Go, please.", ["rejected", "verified", "rejected", "verified"])
    assert results_of(run)[0] == "4 C in Atlantis\n[This result failed a check: 4 C in Atlantis cannot be]"
    assert "Say please." in results_of(run)[2]


def test_a_run_that_stops_on_a_rejected_answer_has_none_and_can_carry_on(agent, server):
    (agent.folder / "checks.py").write_text(CHECKS)
    agent.write(limits="steps = 1", more='[verify]\nfunction = "checks.py:polite"')
    server.script = in_turn(say("Go."), say("Go, please."))
    run = turnscope.run(agent.path)
    assert (run.stop_reason, run.answer) == ("steps", None)
    assert turnscope.fork(run, 2).answer == turnscope.resume(run).answer == "Go, please."
    assert server.bodies[1] == server.bodies[2]


@pytest.mark.parametrize(
    ("verify", "message"),
    [
        ('function = "checks.py:absent"', "has no public function absent"),
        ('function = "checks.py"', "such as checks.py:is_polite"),
        ('function = "gone.py:polite"', "gone.py does not exist"),
        ('results = { temprature = "checks.py:polite" }', "Correct it to temperature"),
        ('json_schema = { type = "thing" }', "not a usable JSON Schema"),
        ('json_schema = { "$ref" = "http://127.0.0.1:1/schema" }', "is to nothing in it"),
        ('command = "true"', "needs tools.workspace"),
    ],
)
def test_a_check_that_could_not_work_is_refused_up_front(agent, server, verify, message):
    (agent.folder / "checks.py").write_text(CHECKS)
    agent.write(more=f"[verify]\n{verify}")
    with pytest.raises(turnscope.TurnscopeError, match=message):
        turnscope.run(agent.path)
    assert server.bodies == []


def test_an_answer_is_checked_after_the_other_calls_of_its_reply(agent, server):
    agent.with_workspace(
        "shell", "final_answer", files={"ok": ""}, limits="steps = 1", more='[verify]\ncommand = "test -e ok"'
    )
    server.queued = [use(call("final_answer", {"answer": "Done."}), call("shell", {"command": "rm ok"}))]
    run = turnscope.run(agent.path)
    assert (run.stop_reason, run.steps[0].tool_calls[0].outcome) == ("steps", "error")
