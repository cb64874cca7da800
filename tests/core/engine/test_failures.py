import socket
import threading

import pytest

import turnscope
from support.server import DONE, Raw, call, event, in_turn, use

CUT_CALL = event({"tool_calls": [{"index": 0, **call("pay", {"amount": 9}, "x")}]})


@pytest.mark.parametrize(
    ("response", "words"),
    [
        (Raw([b'{"error": {"message": "No key"}}'], 401), ["401 Unauthorized: No key.", "api_key_env"]),
        (Raw([b'{"error": {"message": "Slow down"}}'], 429), ["429", "Slow down", "wait a little"]),
        (Raw([b"<html><title>Bad Gateway</title><p>long page"], 502), ['HTML page titled "Bad Gateway"', "try again"]),
        (Raw([b"<!doctype html><h1>Log in</h1>"]), ['HTML page titled "Log in"', "check the base URL"]),
        (Raw([b"moved"], 308, {"location": "/v2"}), ["Redirects are not followed"]),
        (Raw([CUT_CALL], cut=True), ["cut before the reply was complete", "try again"]),
        (Raw([CUT_CALL]), ["cut before the reply was complete", "try again"]),
    ],
    ids=["401", "429", "html 502", "html 200", "redirect", "dropped", "ended early"],
)
def test_a_failed_call_says_what_to_do_loses_nothing_and_can_be_resumed(agent, server, store, response, words):
    server.script = in_turn(use(call("temperature", {"city": "Oslo"})))
    server.queued = [use(call("temperature", {"city": "Oslo"})), response]
    run = turnscope.run(agent.path)

    assert (run.status, run.stop_reason) == ("failed", "error")
    assert all(each in run.error for each in words), run.error
    assert [attempt.error for attempt in run.steps[1].failed_attempts] == [run.error]
    assert store.steps.response(store.trajectory(run.id).step(2)) == b"".join(response.chunks)

    resumed = turnscope.resume(run)
    assert (resumed.id, resumed.answer, resumed.error) == (run.id, "Heard: 4 C in Oslo", None)
    assert server.bodies[2] == server.bodies[1] == turnscope.request(run, 2)
    assert agent.ran == ["temperature Oslo"]


def test_a_refused_connection_names_the_address(agent):
    with socket.socket() as reserved:  # Bound by us, and not listening.
        reserved.bind(("127.0.0.1", 0))
        agent.url = f"http://127.0.0.1:{reserved.getsockname()[1]}/v1"
        run = turnscope.run(agent.write())
    assert f"connection refused. Check that the server is running and that the base URL, {agent.url}" in run.error


def test_a_silent_server_times_out(agent, server):
    server.queued = [Raw([threading.Event()])]
    assert "sent nothing for 0.2 seconds" in turnscope.run(agent.write(model="timeout = 0.2")).error


def test_passing_faults_are_retried_as_the_server_asks_and_each_attempt_is_kept(agent, server, store):
    server.queued = [Raw([b"busy"], 429, {"retry-after": "0"}), Raw([b"busy"], 503, {"retry-after-ms": "20"})]
    run = turnscope.run(agent.write(retries=2))
    attempts = store.trajectory(run.id).step(1).attempts
    assert run.status == "finished"
    assert [(attempt.status, attempt.retry_in) for attempt in attempts] == [(429, 0), (503, 0.02)]


@pytest.mark.parametrize(
    "response",
    [
        Raw([b"no"], 400),
        Raw([b'{"error": {"code": "insufficient_quota"}}'], 429),
        Raw([b"later"], 429, {"retry-after": "3600"}),
        Raw([b"no"], 500, {"x-should-retry": "false"}),
    ],
)
def test_lasting_faults_are_not_retried(agent, server, response):
    server.queued = [response]
    assert turnscope.run(agent.write(retries=2)).status == "failed"
    assert len(server.bodies) == 1


@pytest.mark.parametrize("suffix", ["/", "/chat/completions", "?api-version=1"])
def test_base_urls_as_people_paste_them(agent, suffix):
    agent.url += suffix
    assert turnscope.run(agent.write()).status == "finished"


@pytest.mark.parametrize("lingers", [False, True])
def test_a_complete_reply_stands_whatever_the_connection_does_next(agent, server, lingers):
    server.queued = [Raw([event({"content": "hi"}), DONE, *[threading.Event()] * lingers], cut=True)]
    assert turnscope.run(agent.path).answer == "hi"
