"""Refusals by Anthropic, or a server that copies it, that a changed request can cure."""

from turnscope.protocols.anthropic.blocks import content_of, is_thinking
from turnscope.protocols.anthropic.thinking import drop_blocks
from turnscope.protocols.base import Repair
from turnscope.protocols.errors import mentions
from turnscope.protocols.native import as_list, copied, objects, without
from turnscope.protocols.wording import CONTINUE
from turnscope.trajectory.base import Json

_BAD_THINKING = r"bound to a different conversation|invalid.{0,20}(signature|data).{0,30}thinking|cannot be modified"
_NEEDS_THINKING = r"expected .?thinking.? or .?redacted_thinking|must start with a thinking block"
_BAD_FIELDS = {
    "cache_control": r"cache_control",
    "container": r"container.{0,80}(expired|not found|not exist)",
    "thinking": _NEEDS_THINKING,
}


def repaired(body: Json, error_body: bytes) -> Repair | None:
    body = copied(body)
    messages = as_list(body.get("messages"))
    if mentions(error_body, _BAD_THINKING) and drop_blocks(messages, is_thinking):
        return body, "The server refused the earlier thinking, so the request was sent again without it."
    for field, pattern in _BAD_FIELDS.items():
        if field in body and mentions(error_body, pattern):
            notice = f"The server refused this history with the setting {field}, so the run goes on without it."
            return without(body, field), notice
    instructions = [message for message in objects(messages) if message.get("role") == "system"]
    if instructions and mentions(error_body, r"role.{0,40}system|system.{0,40}role"):
        for message in instructions:
            message.update(role="user", content=content_of(message))
        return body, "This model takes no system message there, so it was sent again as a user message."
    ends_with_model = any(message.get("role") == "assistant" for message in objects(messages[-1:]))
    if ends_with_model and mentions(error_body, r"prefill|must end with a user message"):
        messages.append({"role": "user", "content": CONTINUE})
        return body, f'This model needs a user message last, so the request was sent again ending in "{CONTINUE}"'
    return None
