"""The engine's time for a step of W(STEPS) above a bare httpx loop's, beside LangGraph's: engine.py [STEPS] [ROUNDS]

Each is timed from its first request to its last, and the figures are medians of interleaved rounds.
"""

import statistics
import sys

import peers
from workload import workload

OUR_ENGINE = """
import json, turnscope
from turnscope.store import Store
run = turnscope.run("agent.toml")
with Store() as store:
    steps = store.trajectory(run.id).steps
print(json.dumps({"calls": len(steps), "ms": 1000 * (steps[-1].started_at - steps[0].started_at) / (len(steps) - 1)}))
"""


def one_round(work):
    bare = work.figures([sys.executable, peers.HERE / "bare_loop.py", work.file])
    ours = work.figures([sys.executable, "-c", OUR_ENGINE])
    theirs = work.figures([peers.program("langgraph"), peers.HERE / "langgraph_agent.py", work.file], **peers.QUIET)
    assert bare["calls"] == ours["calls"] == theirs["calls"] == work.steps
    return ours["ms"] - bare["ms"], theirs["ms"] - bare["ms"]


def main(steps=200, count=3):
    with workload(steps) as work:
        ours, theirs = map(statistics.median, zip(*(one_round(work) for _ in range(count)), strict=True))
    print(f"time above the bare loop / LangGraph's: {ours / theirs:.2f} ({ours:.1f} ms / {theirs:.1f} ms a step)")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
