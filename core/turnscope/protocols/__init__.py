"""One package per provider API: native JSON to blocks and back, streams, and edits."""

from turnscope.protocols.base import Protocol
from turnscope.protocols.openai_chat import OpenAIChat
from turnscope.trajectory.models import Model, ProtocolName

_CHAT = OpenAIChat()
# Practice models speak Chat Completions, so they exercise the same code as real ones.
_PROTOCOLS: dict[ProtocolName, Protocol] = {"openai-chat": _CHAT, "practice": _CHAT}


def protocol_of(model: Model) -> Protocol:
    return _PROTOCOLS[model.protocol]
