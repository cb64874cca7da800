import json
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

import turnscope
from support.agents import results_of, turnscope_process, wait_for
from support.server import Server, call, one_by_one, say, use
from turnscope import Decision


def system_of(body):
    return json.loads(body)["messages"][0]["content"]


def progress_of(store):
    wait_for(store.runs.count)
    return wait_for(lambda: [each.progress for each in store.trajectory("last").steps[-1].calls if each.progress])[0]


def test_http_get_asks_first_and_stays_on_the_approved_host(agent, server):
    other = Server()
    server.pages = {"/here": (302, {"location": "/v1/models"}), "/away": (302, {"location": f"{other.url}/models"})}
    agent.write(tools='builtin = ["http_get"]', permissions="")
    site = server.url.removesuffix("/v1")
    urls = [f"{site}/here", f"{site}/away", f"{site}/absent", "file:///etc/passwd", f"{other.url}/models"]
    server.script = one_by_one(*(call("http_get", {"url": url}) for url in urls))
    run = turnscope.run(agent.path, approve=lambda approval: approval.arguments["url"] != urls[-1])
    other.stop()
    here, away, absent, local, denied = results_of(run)
    assert ('"small"' in here, "has moved to" in away, absent[:8]) == (True, True, "HTTP 404")
    assert ("must start with http" in local, "denied" in denied, other.headers) == (True, True, [])


def test_memory_lasts_across_runs_and_the_user_can_edit_it(agent, server, home):
    agent.write(tools='builtin = ["memory"]')
    notes = ("Likes tea", "Lives in Oslo")
    server.script = one_by_one(
        *(call("memory", {"action": "remember", "text": note}) for note in notes),
        call("memory", {"action": "forget", "text": "tea"}),
    )
    turnscope.run(agent.path)
    file = home / "memory" / "agent.md"
    assert file.read_text() == "- Lives in Oslo\n"

    file.write_text("- Lives in Bergen\n")
    server.script = one_by_one(call("memory", {"action": "remember", "text": "A"}), call("memory", {"action": "read"}))
    second = turnscope.run(agent.path)
    assert system_of(server.bodies[-1]).endswith("earlier runs:\n- Lives in Bergen\n")
    assert [action.kind for action in second.steps[0].actions] == ["memory"]

    file.write_text("changed since")
    assert results_of(turnscope.fork(second, 2))[1] == "- Lives in Bergen\n- A\n"
    assert results_of(turnscope.fork(second, 1))[1] == "- Lives in Bergen\n- A\n"
    assert file.read_text() == "changed since"

    server.queued = [use(call("memory", {"action": "remember", "text": "B"}))]
    turnscope.fork(second, 4, message="Remember B.")
    assert file.read_text() == "changed since\n- B\n"


@pytest.mark.parametrize(
    ("approve", "result"),
    [
        (lambda asked: Decision(choice="answer", text=f"{asked.is_question}: blue"), "True: blue"),
        (lambda asked: False, "The user chose not to answer."),
        ("all", "Nobody is there to answer. Carry on with your best judgement."),
        ("none", "Nobody is there to answer. Carry on with your best judgement."),
    ],
)
def test_a_question_goes_to_a_person_even_where_all_is_allowed(agent, server, approve, result):
    agent.write(tools='builtin = ["ask_user"]')
    server.script = one_by_one(call("ask_user", {"question": "Which colour?"}))
    assert results_of(turnscope.run(agent.path, approve=approve)) == [result]


def test_a_notification_reaches_the_terminal_and_the_final_answer_ends_the_run(agent, server):
    agent.write(tools='builtin = ["notify_user", "final_answer"]', permissions='default = "ask"')
    server.script = one_by_one(call("notify_user", {"message": "Half way."}), call("final_answer", {"answer": "42"}))
    ended = turnscope_process("run", agent.path, "--json", text=True)
    run = json.loads(ended.stdout)
    assert (run["status"], run["stop_reason"], run["answer"], len(server.bodies)) == ("finished", "final_tool", "42", 2)
    assert "Half way." in ended.stderr
    assert turnscope.fork("last", 3, message="Sure?").answer == "Heard: Sure?"


def test_waiting_for_a_timer_and_for_a_file(agent, server, store):
    project = agent.with_workspace("wait", permissions="")
    server.script = one_by_one(
        call("wait", {"until": "timer", "seconds": 0.05}),
        call("wait", {"until": "file", "path": "inbox", "seconds": 0.05}),
        call("wait", {"until": "file"}),
    )
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(turnscope.run, agent.path)
        wait_for(lambda: len(server.bodies) == 3)
        assert progress_of(store) == f"Watching {project}"
        (project / "letter").write_text("hello")
        run = running.result(20)
    assert results_of(run) == ["Waited 0.05 seconds.", "inbox did not change in 0.05 seconds.", "letter was created."]
    assert run.steps[0].tool_calls[0].kind == "event"


def test_what_the_system_refuses_is_a_result_and_not_the_end_of_the_run(agent, server):
    agent.with_workspace("wait")
    server.script = one_by_one(call("wait", {"until": "file", "path": "a" * 5000}))
    assert turnscope.run(agent.path).answer == "Heard: Error: File name too long"


def test_the_webhook_takes_a_post_at_its_own_address_and_not_from_a_browser(agent, server, store):
    agent.write(tools='builtin = ["wait"]')
    server.script = one_by_one(call("wait", {"until": "webhook"}))
    with ThreadPoolExecutor(1) as pool, httpx.Client(trust_env=False) as client:
        running = pool.submit(turnscope.run, agent.path)
        url = re.search(r"http://127\.0\.0\.1:\S+", progress_of(store))[0]
        assert client.post(url[:-1], content="guess").status_code == 404
        assert client.post(url, content="page", headers={"origin": "http://example.test"}).status_code == 403
        assert client.post(url, content="build passed").status_code == 204
        assert results_of(running.result(20)) == ["The webhook received: build passed"]


def test_tools_run_under_an_interpreter_that_lacks_turnscope(agent, server, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", agent.folder / "own"], check=True)
    agent.add_tools(
        "import importlib.util, sys\n"
        "def where() -> list:\n"
        "    return [sys.prefix, [bool(importlib.util.find_spec(name)) for name in ('turnscope', 'pydantic')]]"
    )
    agent.write(tools='interpreter = "own/bin/python"')
    server.script = one_by_one(call("where", {}))
    assert json.loads(results_of(turnscope.run(agent.path))[0]) == [str(agent.folder / "own"), [False, False]]

    agent.write(tools='interpreter = "absent/python"')
    with pytest.raises(turnscope.TurnscopeError, match=r"Cannot start .*absent/python .* tools\.interpreter"):
        turnscope.run(agent.path)


def test_what_a_python_tool_prints_is_its_progress(agent, server, store):
    agent.add_tools("import time\ndef crawl() -> str:\n    print('page 1')\n    time.sleep(600)")
    server.queued = [use(call("crawl", {})), say("")]
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(turnscope.run, agent.path)
        assert progress_of(store).strip() == "page 1"
        store.runs.set_control(store.runs.find("last").id, "cancel")
        assert running.result(10).stop_reason == "cancelled"
