"""Someone else's agent, which knows nothing of Turnscope. Its arguments switch on the habits of real ones."""

import json
import os
import subprocess
import sys
import threading
import time
import urllib.error
import urllib.request

HABITS = set(sys.argv[1:])
PATIENCE = 0.2 if "impatient" in HABITS else 2 if "hurried" in HABITS else 60
PREFACE = "You are one of several agents, who hand a customer on to one another as they see fit. "
TOOLS = [
    {"type": "function", "function": {"name": name, "description": "A tool.", "parameters": {"type": "object"}}}
    for name in ("temperature", "pay", "shell")
]


def ask(messages, **fields):
    body = json.dumps({"model": "small", "messages": messages, **fields}, indent=1).encode()
    headers = {"content-type": "application/json", "authorization": f"Bearer {os.environ['OPENAI_API_KEY']}"}
    request = urllib.request.Request(os.environ["OPENAI_BASE_URL"] + "/chat/completions", body, headers)
    while True:
        try:
            with urllib.request.urlopen(request, timeout=PATIENCE) as response:
                return json.load(response)["choices"][0]["message"]
        except urllib.error.HTTPError as error:
            if error.code != 429:
                sys.exit(f"{error.code} {error.read().decode()}")
        except TimeoutError:
            print("timed out", flush=True)


def run(name, arguments):
    with open(os.environ["RAN_LOG"], "a") as log:  # noqa: PTH123
        log.write(f"{name} {' '.join(map(str, arguments.values()))}\n")
    if name == "shell":
        return subprocess.run(arguments["command"], shell=True, capture_output=True, text=True, check=False).stdout
    stamp = f" (process {os.getpid()})" if "drifting" in HABITS else ""
    return (f"4 C in {arguments['city']}" if name == "temperature" else "paid") + stamp


def converse(task):
    history = [{"role": "user", "content": task}]
    while True:
        clock = f" The time is now {time.time()} exactly." if "drifting" in HABITS else ""
        reminder = [{"role": "user", "content": "Remember the time."}] if "reminding" in HABITS else []
        system, tools = "Be brief." + clock, TOOLS
        if "handing" in HABITS:
            system, tools = (PREFACE + "Sort it.", TOOLS) if len(history) < 5 else (PREFACE + "Bill it.", TOOLS[:2])
        messages = [{"role": "system", "content": system}, *history, *reminder]
        reply = ask(messages, tools=tools)
        if "doubting" in HABITS and len(history) == 3:
            reply = ask(messages, tools=TOOLS)
        if not reply.get("tool_calls"):
            print(reply["content"])
            return
        history.append(reply)
        for call in reply["tool_calls"]:
            result = run(call["function"]["name"], json.loads(call["function"]["arguments"]))
            history.append({"role": "tool", "tool_call_id": call["id"], "content": result})
        if "forgetful" in HABITS and len(history) > 7:
            del history[1:3]
        if HABITS & {"reviewing", "glancing"} and len(history) == 5:
            ask([*history[-2 if "glancing" in HABITS else 0 :], {"role": "user", "content": "Going well?"}])
        if "summarising" in HABITS and len(history) == 5 and history[0]["content"] == task:
            summary = ask([{"role": "user", "content": "Sum up."}])["content"]
            history = [{"role": "user", "content": summary}]


if "titled" in HABITS:
    ask([{"role": "user", "content": "Give this a title."}])
if "twins" in HABITS:
    threads = [threading.Thread(target=converse, args=(f"How warm is {city}?",)) for city in ("Oslo", "Lima")]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
else:
    converse(os.environ.get("TASK", "How warm is Oslo?"))
