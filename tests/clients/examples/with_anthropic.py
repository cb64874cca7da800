"""It moves a cache marker along, as coding agents do."""

from anthropic import Anthropic
from shop import FUNCTIONS, SCHEMAS, SYSTEM, TASK

client, messages, news = Anthropic(), [], [{"type": "text", "text": TASK}]
tools = [{"name": name, "input_schema": schema} for name, schema in SCHEMAS.items()]
while news:
    marked = {"role": "user", "content": [*news[:-1], news[-1] | {"cache_control": {"type": "ephemeral"}}]}
    with client.messages.stream(
        model="small", max_tokens=500, system=SYSTEM, messages=[*messages, marked], tools=tools
    ) as stream:
        reply = stream.get_final_message()
    messages += [{"role": "user", "content": news}, {"role": "assistant", "content": reply.content}]
    news = [
        {"type": "tool_result", "tool_use_id": block.id, "content": FUNCTIONS[block.name](**block.input)}
        for block in reply.content
        if block.type == "tool_use"
    ]
print(reply.content[-1].text)
