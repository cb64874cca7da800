"""The store's size for W(STEPS), beside Inspect AI's log, and what 100 forks add to it: store.py [STEPS]"""

import os
import sys

import peers
from workload import size_of, workload

import turnscope


def main(steps=200):
    with workload(steps) as work:
        os.environ["TURNSCOPE_HOME"] = str(work.home)
        run = turnscope.run(work.agent)
        unique = len(turnscope.request(run, steps))
        alone = size_of(work.home)
        turnscope.search("self")
        whole = size_of(work.home)
        print(f"store and index / unique content: {whole / unique:.2f} ({whole:,} / {unique:,} bytes)")

        logged = work.figures([peers.program("inspect"), peers.HERE / "inspect_agent.py", work.file], **peers.QUIET)
        assert logged == {"status": "success", "calls": steps}
        theirs = size_of(work.folder / "inspect")
        print(f"store alone / unique content: {alone / unique:.2f}; Inspect AI's log: {theirs / unique:.2f}")

        for number in range(100):
            turnscope.fork(run, steps, tool_results={f"call_{steps - 2:06}": f"Edit number {number}."})
        turnscope.search("self")
        print(f"100 forks at the last step add {(size_of(work.home) - whole) / 1e6:.2f} MB")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
