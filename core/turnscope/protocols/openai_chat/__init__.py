"""OpenAI's Chat Completions API, and the many servers that copy it."""

from collections.abc import Sequence
from typing import Any

from turnscope.protocols.base import NOT_RUN, ContentEdit, Protocol, ReplyReader
from turnscope.protocols.openai_chat import blocks, edits
from turnscope.protocols.openai_chat.replies import ChatReader
from turnscope.trajectory.base import Json
from turnscope.trajectory.blocks import Block
from turnscope.trajectory.models import Model
from turnscope.trajectory.steps import Image, Reply, ToolCall
from turnscope.trajectory.tools import ToolDefinition


class OpenAIChat(Protocol):
    path = "/chat/completions"
    content_fields = frozenset({"messages", "tools"})

    def auth_headers(self, key: str) -> dict[str, str]:
        return {"authorization": f"Bearer {key}"}

    def first_request(
        self, model: Model, system: str, task: str, tools: Sequence[ToolDefinition], images: Sequence[Image] = ()
    ) -> Json:
        body: Json = {"model": model.name, "stream": True, "stream_options": {"include_usage": True}}
        body = self.configured(body, model.settings)
        if tools:
            body["tools"] = [{"type": "function", "function": tool.model_dump()} for tool in tools]
        opening = [{"role": "system", "content": system}] if system else []
        body["messages"] = [*opening, {"role": "user", "content": task}]
        return body

    def next_request(self, body: Json, reply: Reply, calls: Sequence[ToolCall]) -> Json:
        results = [
            {"role": "tool", "tool_call_id": call.call_id, "content": (call.result or NOT_RUN).text} for call in calls
        ]
        return body | {"messages": [*body["messages"], reply.native, *results]}

    def item_blocks(self, field: str, index: int, item: Any) -> list[Block]:
        return [blocks.tool_block(index, item)] if field == "tools" else blocks.message_blocks(index, item)

    def tool_names(self, body: Json) -> list[str]:
        return [tool["function"]["name"] for tool in body.get("tools", ()) if "function" in tool]

    def edited(self, body: Json, changes: Sequence[ContentEdit], /) -> Json:
        return edits.edited(body, changes)

    def configured(self, body: Json, settings: Json) -> Json:
        removed = {key for key, value in settings.items() if value is None}
        body = body | settings
        if "stream" in settings and not settings["stream"]:
            removed.add("stream_options")  # OpenAI refuses it on a request that is not streamed.
        elif settings.get("stream"):
            body.setdefault("stream_options", {"include_usage": True})
        return {key: value for key, value in body.items() if key not in removed}

    def reader(self) -> ReplyReader:
        return ChatReader()
