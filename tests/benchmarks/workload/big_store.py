"""A store of 10,000 short runs, W(20), and W(2000) with a branch. Each short run has 1.5 KB of its own text."""

import json
import os

import turnscope
from workload import material, workload

RUNS, LONG, SHORT, RESULT = 10_000, 2000, 20, 500


def write_chat(path, task, results):
    messages = [{"role": "system", "content": "You look into tickets."}, {"role": "user", "content": task}]
    for number, result in enumerate(results):
        function = {"name": f"read_{number % 3}", "arguments": json.dumps({"page": number})}
        call = {"id": f"c{number}", "type": "function", "function": function}
        messages.append({"role": "assistant", "tool_calls": [call]})
        messages.append({"role": "tool", "tool_call_id": call["id"], "content": result})
    path.write_text(json.dumps([*messages, {"role": "assistant", "content": f"Done: {task}"}]))
    return path


def big_store(folder):
    """Points TURNSCOPE_HOME at it, and returns the ids of its notable runs. It is made unless it is there."""
    os.environ["TURNSCOPE_HOME"], listing = str(folder / "home"), folder / "runs.json"
    if not listing.exists():
        (logs := folder / "logs").mkdir(parents=True)
        text = "".join(material(LONG)["pages"])
        for run in range(RUNS):
            results = [text[(at := (run * 3 + call) * 199) : at + RESULT] for call in range(3)]
            write_chat(logs / f"{run}.json", f"Look into ticket {70_000 + run}.", results)
        turnscope.import_logs(logs)
        one_line = (text * 2)[:10_000_000].replace("\n", " ")
        runs = {"huge": turnscope.import_logs(write_chat(folder / "huge.json", "Read it.", [one_line])).runs[0]}
        with workload(SHORT) as work:
            runs["short"] = turnscope.run(work.agent).id
        with workload(LONG) as work:
            runs["long"] = turnscope.run(work.agent).id
            runs["branch"] = turnscope.fork(runs["long"], LONG - 5, system="Read with care.").id
        turnscope.search("self")
        listing.write_text(json.dumps(runs))
    return json.loads(listing.read_text())
