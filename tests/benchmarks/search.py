"""What searching costs: search.py [RUNS]

Size is measured on long_run.py's workload. Time is measured in a store of that workload at 2,000 steps and
RUNS runs of four steps, each with 1.5 KB of distinct text from Python's standard library.
"""

import json
import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

from long_run import library_text, run_workload

import turnscope
from support.server import Server
from turnscope.analysis.context import ContextReader
from turnscope.analysis.search.hits import Filters, Search
from turnscope.analysis.search.indexing import catch_up
from turnscope.analysis.search.words import Query
from turnscope.analysis.sequence import approximate
from turnscope.analysis.trail import trail_of
from turnscope.store import Store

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


def measure_time(folder, runs):
    os.environ["TURNSCOPE_HOME"] = str(folder / "home")
    long_run = fill_store(folder, runs)
    with Store() as store:
        use = store.search_index.use
        print(f"indexing {store.runs.count():,} runs: {timed(lambda: use(lambda index: catch_up(store, index))):.1f} s")
        print(f"seeing that it is up to date: {timed(lambda: use(lambda index: catch_up(store, index)), 5):.3f} s")
        scan = timed(lambda: use(lambda index: Search(store, index, Query("@@@@@"), Filters()).hits(50)))
        print(f"reading every block, with no word for the index: {scan:.1f} s")
        for text, filters in QUERIES:

            def search(index, text=text, filters=filters):
                Search(store, index, Query(text), filters).hits(50)

            seconds = timed(lambda search=search: use(search), 5)
            given = {name: value for name, value in filters._asdict().items() if value}
            print(f"{text} {given or ''} / reading every block: {seconds / scan:.4f} ({seconds:.3f} s)")
        trajectory = store.trajectory(long_run)
        print(f"a trail through {LONG} steps: {timed(lambda: trail_of(store, trajectory, 'raise ValueError')):.2f} s")
        blocks = ContextReader(store).request_at(trajectory, LONG).blocks
        print(f"its last step as a sequence: {timed(lambda: list(approximate(blocks).tokens(0, 6000))):.3f} s")
        print(f"deleting a run: {timed(lambda: store.delete(store.runs.find('last').id)):.1f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for size in (200, 1000):
            measure_size(Path(scratch) / str(size), Server(), size)
        measure_time(Path(scratch), int(sys.argv[1]) if sys.argv[1:] else 10_000)
