"""Recording W(STEPS), beside Timefork and mitmdump: proxy.py [STEPS] [ROUNDS]

Prints the latency that each adds to a call, as the median of interleaved rounds,
and the time to reach the last request.
"""

import socket
import statistics
import subprocess
import sys
import time
from contextlib import contextmanager

import peers
from workload import workload

READ_LAST = """
import json, time
from turnscope.store import Store
began = time.perf_counter()
with Store() as store:
    body = store.request(store.step("last", {steps}))
print(json.dumps({{"ms": 1000 * (time.perf_counter() - began), "bytes": len(body)}}))
"""


@contextmanager
def mitmdump(work):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    mode = f"reverse:{work.url.removesuffix('/v1')}@127.0.0.1:{port}"
    options = ["--quiet", "--mode", mode, "-w", "flows", "--set", f"confdir={work.folder / 'mitmproxy'}"]
    with subprocess.Popen([peers.program("mitmproxy", "mitmdump"), *options], cwd=work.folder) as running:
        try:
            while running.poll() is None and not (work.folder / "flows").exists():
                time.sleep(0.1)
            time.sleep(1)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            running.terminate()


def one_round(work):
    agent, upstream = work.outside_agent, work.url.removesuffix("/v1")
    (work.folder / "flows").unlink(missing_ok=True)
    found = {"direct": work.figures(agent)}
    found["Turnscope"] = work.figures([sys.executable, "-m", "turnscope_gui", "record", "--", *agent])
    with mitmdump(work) as url:
        found["mitmdump"] = work.figures(agent, OPENAI_BASE_URL=url)
    recording = [peers.program("timefork", "timefork"), "record", "--", *agent]
    upstreams = {"TIMEFORK_UPSTREAM_OPENAI": upstream, "TIMEFORK_UPSTREAM_DEFAULT": upstream}
    found["Timefork"] = work.figures(recording, **upstreams, **peers.QUIET)
    assert {each["calls"] for each in found.values()} == {work.steps}
    return {name: each["ms"] - found["direct"]["ms"] for name, each in found.items()}


def main(steps=200, count=3):
    with workload(steps) as work:
        rounds = [one_round(work) for _ in range(count)]
        added = {name: statistics.median(each[name] for each in rounds) for name in rounds[0]}
        for peer in ("Timefork", "mitmdump"):
            ours, theirs = added["Turnscope"], added[peer]
            print(f"added latency / {peer}'s: {ours / theirs:.2f} ({ours:.1f} ms / {theirs:.1f} ms)")
        ours = work.figures([sys.executable, "-c", READ_LAST.format(steps=steps)])
        theirs = work.figures([peers.program("mitmproxy"), peers.HERE / "mitmproxy_reader.py", "flows"])
        assert ours["bytes"] == theirs["bytes"]
        print(
            f"last request / mitmproxy's: {ours['ms'] / theirs['ms']:.3f} ({ours['ms']:.0f} ms / {theirs['ms']:.0f} ms)"
        )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
