"""The workload as someone else's agent, with nothing but the standard library: agent.py MATERIAL"""

import json
import os
import sys
import time
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit


def opening(material):
    parameters = {"type": "object", "properties": {"page": {"type": "integer"}}, "required": ["page"]}
    tools = [
        {"type": "function", "function": {"name": name, "description": description, "parameters": parameters}}
        for name, description in material["tools"].items()
    ]
    messages = [{"role": "system", "content": material["system"]}, {"role": "user", "content": material["task"]}]
    return {"model": material["model"], "messages": messages, "tools": tools}


def goes_on(request, message, material):
    request["messages"].append(message)
    for call in message.get("tool_calls") or []:
        page = material["pages"][json.loads(call["function"]["arguments"])["page"]]
        request["messages"].append({"role": "tool", "tool_call_id": call["id"], "content": page})
    return bool(message.get("tool_calls"))


def main(material):
    address, request, waits = urlsplit(os.environ["OPENAI_BASE_URL"]), opening(material), []
    connection = HTTPConnection(address.netloc)
    while True:
        body, asked_at = json.dumps(request).encode(), time.perf_counter()
        connection.request("POST", f"{address.path}/chat/completions", body, {"content-type": "application/json"})
        reply = connection.getresponse().read()
        waits.append(time.perf_counter() - asked_at)
        if not goes_on(request, json.loads(reply)["choices"][0]["message"], material):
            break
    print(json.dumps({"calls": len(waits), "ms": 1000 * sum(waits) / len(waits), "unique": len(body)}))


if __name__ == "__main__":
    main(json.loads(Path(sys.argv[1]).read_text()))
