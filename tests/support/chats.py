"""Runs made quickly, by importing a list of messages."""

import json

import turnscope


def import_chat(folder, task, *exchanges, answer="Done.", system="Be brief.", model="small"):
    """Each exchange is a tool's name, its arguments and its result."""
    messages = [{"role": "system", "content": system}, {"role": "user", "content": task}]
    for number, (name, arguments, result) in enumerate(exchanges, 1):
        function = {"name": name, "arguments": json.dumps(arguments)}
        calls = [{"id": f"c{number}", "type": "function", "function": function}]
        messages.append({"role": "assistant", "content": None, "tool_calls": calls})
        messages.append({"role": "tool", "tool_call_id": f"c{number}", "content": result})
    messages += [{"role": "assistant", "content": answer}] if answer else []
    path = folder / "chat.json"
    path.write_text(json.dumps({"model": model, "messages": messages}))
    (run,) = turnscope.import_logs(path).runs
    return turnscope.show(run)
