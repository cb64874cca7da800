import threading

import turnscope
from support.agents import wait_for
from support.integrity import requests_by_run
from support.server import Raw, call, event, in_turn, one_by_one, use


def test_eight_recordings_and_the_window_share_one_store(open_window, outsider, server, spawn, home, monkeypatch):
    script, everyone = one_by_one(*(call("pay", {"amount": each}) for each in range(9))), threading.Barrier(8)

    def together(request):
        if len(request["messages"]) == 2:
            everyone.wait(90)
        return script(request)

    server.script, user, processes = together, open_window(patience=100), []
    for number in range(8):
        monkeypatch.setenv("TASK", f"Task {number}")
        processes.append(spawn("record", "--", *outsider.command()))
    user.wait(lambda: [run.step_count for run in user.window.tree.runs.values() if not run.is_live] == [10] * 8)
    assert [process.wait() for process in processes] == [0] * 8
    assert sorted(body for run in requests_by_run(home).values() for body in run) == sorted(server.bodies)
    assert not user.dialogs()


def test_quitting_during_a_run_asks_first_and_keeps_its_steps(open_window, agent, server, home):
    server.script = in_turn(use(call("pay", {"amount": 1})))
    run = turnscope.run(agent.write(permissions=""), approve=lambda _: turnscope.Decision(choice="stop"))
    server.queued = [Raw([event({"content": "Half a"}), threading.Event()])]
    user = open_window(run)
    user.press("F5")
    user.click("Allow", user.approval())
    user.wait(lambda: user.inspector.trajectory.draft == "Half a")
    user.press("Ctrl+Q")
    user.click("Quit")
    wait_for(lambda: turnscope.show(run).status == "interrupted")
    assert requests_by_run(home) == {run.id: server.bodies}
    assert (turnscope.resume(run).answer, agent.ran) == ("Heard: paid 1", ["pay 1"])
