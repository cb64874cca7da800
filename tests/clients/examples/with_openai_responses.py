"""It leaves its history on the server."""

import json

from openai import OpenAI
from shop import FUNCTIONS, SCHEMAS, SYSTEM, TASK

client, news, link = OpenAI(), TASK, {}
tools = [{"type": "function", "name": name, "parameters": schema} for name, schema in SCHEMAS.items()]
while news:
    events = client.responses.create(model="small", instructions=SYSTEM, input=news, tools=tools, stream=True, **link)
    (response,) = (event.response for event in events if event.type == "response.completed")
    link = {"previous_response_id": response.id}
    news = [
        {
            "type": "function_call_output",
            "call_id": item.call_id,
            "output": FUNCTIONS[item.name](**json.loads(item.arguments)),
        }
        for item in response.output
        if item.type == "function_call"
    ]
print(response.output_text)
