import json
import os

from openai import OpenAI
from shop import FUNCTIONS, SCHEMAS, SYSTEM, TASK

client, messages = OpenAI(), [{"role": "system", "content": SYSTEM}] * bool(SYSTEM)
messages.append({"role": "user", "content": TASK})
tools = [
    {
        "type": "function",
        "function": {"name": name, "description": FUNCTIONS[name].__doc__, "parameters": SCHEMAS[name]},
    }
    for name in os.environ.get("TOOLS", "get_temperature pay").split()
]
for _ in range(6):
    with client.chat.completions.stream(model="small", messages=messages, tools=tools, temperature=0) as stream:
        reply = stream.get_final_completion().choices[0].message
    if not reply.tool_calls:
        break
    calls = [
        {"id": call.id, "type": "function", "function": call.function.model_dump(include={"name", "arguments"})}
        for call in reply.tool_calls
    ]
    messages.append({"role": "assistant", "content": reply.content, "tool_calls": calls})
    for call in reply.tool_calls:
        result = FUNCTIONS[call.function.name](**json.loads(call.function.arguments))
        messages.append({"role": "tool", "tool_call_id": call.id, "content": result})
print(reply.content)
