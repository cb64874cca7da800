"""What a long run costs in the store and in the window: long_run.py [STEPS]

The workload is an 8 KB system prompt, five 1 KB tools, and STEPS calls that each add 3.2 KB of
distinct text from Python's standard library, against a loopback server.
"""

import json
import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))
os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from PySide6.QtCore import QEventLoop
from PySide6.QtWidgets import QApplication

import turnscope
from support.server import Server, call, say, turn, use
from turnscope.store import Store
from turnscope_gui.bridge import Bridge
from turnscope_gui.window.main_window import MainWindow

CHUNK, FORKS, SHORT = 3200, 20, 20


def library_text(size):
    text = ""
    for path in sorted(Path(os.__file__).parent.rglob("*.py")):
        if "site-packages" not in path.parts and path.is_file() and len(text) < size:
            text += path.read_text("ascii", "ignore")
    return text


def run_workload(folder, server, steps):
    text = library_text(20_000 + steps * CHUNK)
    (folder / "text").write_text(text)
    tools = [
        f"def read_{number}(index: int) -> str:\n    {text[8000 + 800 * number :][:800]!r}\n"
        f"    return _TEXT[20_000 + index * {CHUNK} :][:{CHUNK}]\n"
        for number in range(5)
    ]
    (folder / "tools.py").write_text("_TEXT = open('text').read()\n" + "".join(tools))
    (folder / "agent.toml").write_text(
        f'system = {json.dumps(text[:8000])}\n[model]\nbase_url = "{server.url}"\nname = "chunks"\n'
        f'[tools]\npython = "tools.py"\n[permissions]\ndefault = "allow"\n[limits]\nsteps = {steps}\n'
    )

    def script(request):
        server.bodies.clear()
        return use(call("read_0", {"index": turn(request)})) if turn(request) < steps - 1 else say("Done.")

    server.script = script
    return turnscope.run(folder, "Read every chunk.")


def step_move_seconds(window, run):
    """The median time from choosing a step to having it painted, over the run's last steps."""
    shown, times = QEventLoop(), []
    window.inspector.shown.connect(shown.quit)
    window.show_run(run.id, len(run.steps))
    while window.inspector.view is None or window.bridge.in_flight:
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    for step in range(len(run.steps) - 1, len(run.steps) - 12, -1):
        began = time.perf_counter()
        window.inspector.select_step(step)
        shown.exec()
        QApplication.processEvents()
        times.append(time.perf_counter() - began)
    return statistics.median(times)


def main(steps, folder, server):
    os.environ["TURNSCOPE_HOME"] = str(folder / "home")
    database = folder / "home" / "turnscope.db"
    run = run_workload(folder, server, steps)
    unique, stored = len(turnscope.request(run, steps)), database.stat().st_size
    print(f"{steps} steps, {unique / 1e6:.2f} MB of distinct content")
    print(f"store / distinct content: {stored / unique:.2f}")
    for number in range(FORKS):
        turnscope.fork(run, steps, system=f"Edit {number}.")
    print(f"one fork at the last step / its request: {(database.stat().st_size - stored) / FORKS / unique:.4f}")

    short, app = run_workload(folder, server, SHORT), QApplication([])
    sys.setswitchinterval(0.001)
    with Store() as store:
        window = MainWindow(Bridge(store))
        window.showNormal()
        window.resize(1440, 900)
        window.load()
        while not window.is_loaded:
            app.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        quick, slow = step_move_seconds(window, short), step_move_seconds(window, run)
        print(f"moving a step / the same in {SHORT} steps: {slow / quick:.2f} ({slow:.3f} s / {quick:.3f} s)")
        window.quit()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(int(sys.argv[1]) if sys.argv[1:] else 200, Path(scratch), Server())
