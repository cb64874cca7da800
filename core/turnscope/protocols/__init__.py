"""One package per provider API: native JSON to blocks and back, streams, and edits."""

from turnscope.protocols.anthropic import Anthropic
from turnscope.protocols.anthropic.edits import AnthropicEditor
from turnscope.protocols.base import Protocol
from turnscope.protocols.editor import Editor
from turnscope.protocols.gemini import Gemini
from turnscope.protocols.gemini.edits import GeminiEditor
from turnscope.protocols.openai_chat import OpenAIChat
from turnscope.protocols.openai_chat.edits import ChatEditor
from turnscope.protocols.openai_responses import OpenAIResponses
from turnscope.protocols.openai_responses.edits import ResponsesEditor
from turnscope.trajectory.base import Json
from turnscope.trajectory.models import Model, ProtocolName

_CHAT = (OpenAIChat(), ChatEditor)
_PROTOCOLS: dict[ProtocolName, tuple[Protocol, type[Editor]]] = {
    "openai-chat": _CHAT,
    "openai-responses": (OpenAIResponses(), ResponsesEditor),
    "anthropic": (Anthropic(), AnthropicEditor),
    "gemini": (Gemini(), GeminiEditor),
    # Practice models speak Chat Completions, so they exercise the same code as real ones.
    "practice": _CHAT,
}


def protocol_of(model: Model) -> Protocol:
    return _PROTOCOLS[model.protocol][0]


def editor_of(body: Json, model: Model) -> Editor:
    protocol, editor = _PROTOCOLS[model.protocol]
    return editor(protocol, body, model)
