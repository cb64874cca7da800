"""What search, findings and trails cost: search.py [RUNS]

Size is measured on long_run.py's workload. Time is measured in a store of that workload at 2,000 steps and
RUNS runs of four steps, each with 1.5 KB of distinct text from Python's standard library.
"""

import json
import os
import statistics
import sys
import tempfile
import time
from itertools import pairwise
from pathlib import Path

from long_run import library_text, run_workload
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

import turnscope
from support.server import Server
from turnscope.analysis.context import ContextReader
from turnscope.analysis.findings import Finder
from turnscope.analysis.search.hits import Filters, Search
from turnscope.analysis.search.indexing import catch_up
from turnscope.analysis.search.words import Query
from turnscope.analysis.sequence import approximate
from turnscope.analysis.trail import trail_of
from turnscope.store import Store
from turnscope_gui.bridge import Bridge
from turnscope_gui.window.main_window import MainWindow

RESULT, LONG = 500, 2000
QUERIES = (
    ("ticket 70042", Filters()),
    ("self", Filters()),
    ("re", Filters()),
    ('"raise ValueError"', Filters()),
    ("os.path.join", Filters()),
    ("nowhereatall", Filters()),
    ("import", Filters(part="results", tool="read_1")),
    ("self", Filters(status="failed")),
    ("self", Filters(finding="cut_off")),
)


def timed(work, times=1):
    seconds = []
    for _ in range(times):
        began = time.perf_counter()
        work()
        seconds.append(time.perf_counter() - began)
    return statistics.median(seconds)


def write_chat(path, task, results):
    messages = [{"role": "system", "content": "You look into tickets."}, {"role": "user", "content": task}]
    for number, result in enumerate(results):
        function = {"name": f"read_{number % 3}", "arguments": json.dumps({"index": number})}
        messages.append(
            {"role": "assistant", "tool_calls": [{"id": f"c{number}", "type": "function", "function": function}]}
        )
        messages.append({"role": "tool", "tool_call_id": f"c{number}", "content": result})
    path.write_text(json.dumps([*messages, {"role": "assistant", "content": f"Done: {task}"}]))


def measure_size(folder, server, steps):
    folder.mkdir()
    os.environ["TURNSCOPE_HOME"] = str(folder / "home")
    unique = len(turnscope.request(run_workload(folder, server, steps), steps))
    turnscope.search("self")
    store, index = ((folder / "home" / name).stat().st_size / unique for name in ("turnscope.db", "search.db"))
    print(f"{steps} steps: store and index / distinct content: {store + index:.2f} ({store:.2f} + {index:.2f})")


def fill_store(folder, runs):
    text = library_text(max(runs * 3 * RESULT, LONG * 3200))
    (folder / "logs").mkdir()
    for run in range(runs):
        results = [text[(at := (run * 3 + call) * RESULT % len(text)) : at + RESULT] for call in range(3)]
        write_chat(folder / "logs" / f"{run}.json", f"Look into ticket {70_000 + run}.", results)
    write_chat(folder / "long.json", "Read.", [text[at * 3200 : (at + 1) * 3200] for at in range(LONG - 1)])
    return turnscope.import_logs(folder / "long.json", *(folder / "logs").iterdir()).runs[0]


def watched(is_done):
    """Runs the window until then. Gives the time that took, and the longest that a 5 ms timer was kept waiting."""
    loop, timer, ticks = QEventLoop(), QTimer(interval=5), [time.perf_counter()]
    timer.timeout.connect(lambda: ticks.append(time.perf_counter()) or (is_done() and loop.quit()))
    timer.start()
    loop.exec()
    return ticks[-1] - ticks[0], max(later - earlier for earlier, later in pairwise(ticks))


def measure_window(store, long_run):
    def report(name, is_done):
        print("{}: {:.2f} s, longest stall {:.3f} s".format(name, *watched(is_done)))

    sys.setswitchinterval(0.001)
    store.database.mark_once("samples")
    store.search_index.discard()
    window = MainWindow(Bridge(store))
    window.show()
    window.load(long_run)
    box = window.search.box
    watched(lambda: window.inspector.view and window.bridge.in_flight <= 1)
    watched(lambda: True)  # The map's first drawing.
    report(f"the rest of the scan of {LONG} steps for findings", lambda: not window.bridge.in_flight)
    watched(lambda: box.indexer.is_busy)
    report(f"indexing {store.runs.count():,} runs", lambda: not box.indexer.is_busy and not box.indexer.runs_left)
    for text, _ in QUERIES[:3]:
        QTimer.singleShot(0, lambda text=text: box.open(text))
        report(f"{text}, from the box to its list", lambda text=text: box.text() == text and not box.is_searching)
    window.quit()


def measure_time(store, long_run):
    use = store.search_index.use
    print(f"seeing that the index is up to date: {timed(lambda: use(lambda index: catch_up(store, index)), 5):.3f} s")

    def search(text, filters, times):
        return timed(lambda: use(lambda index: Search(store, index, Query(text), filters).hits(50)), times)

    scan = search("@@@@@", Filters(), 1)
    print(f"reading every block, with no word for the index: {scan:.1f} s")
    print(f"the first search that reads every run for findings: {search('', Filters(finding='cut_off'), 1):.1f} s")
    for text, filters in QUERIES:
        seconds = search(text, filters, 5)
        given = {name: value for name, value in filters._asdict().items() if value}
        print(f"{text} {given or ''} / reading every block: {seconds / scan:.4f} ({seconds:.3f} s)")
    trajectory = store.trajectory(long_run)
    print(f"findings of {LONG} steps: {timed(lambda: Finder(store).find(trajectory)):.2f} s")
    print(f"a trail through them: {timed(lambda: trail_of(store, trajectory, 'raise ValueError')):.2f} s")
    blocks = ContextReader(store).request_at(trajectory, LONG).blocks
    print(f"the last step as a sequence: {timed(lambda: list(approximate(blocks).tokens(0, 6000))):.3f} s")


if __name__ == "__main__":
    app = QApplication([])
    with tempfile.TemporaryDirectory() as scratch:
        for size in (200, 1000):
            measure_size(Path(scratch) / str(size), Server(), size)
        os.environ["TURNSCOPE_HOME"] = str(Path(scratch) / "home")
        long_id = fill_store(Path(scratch), int(sys.argv[1]) if sys.argv[1:] else 10_000)
        with Store() as opened:
            measure_window(opened, long_id)
            measure_time(opened, long_id)
