"""Assembling a Chat Completions reply, streamed or whole, with the quirks of compatible servers."""

import secrets
import string
from dataclasses import dataclass, field
from typing import Any

from turnscope.protocols.base import BadReplyError, Completion, ReplyReader
from turnscope.protocols.errors import error_message, is_html, server_message
from turnscope.protocols.openai_chat.blocks import REASONING_FIELDS
from turnscope.protocols.sse import EventSplitter
from turnscope.trajectory import jsontext
from turnscope.trajectory.base import Json
from turnscope.trajectory.steps import Reply, ToolCall, Usage

_CUT_OFF = ("length", "content_filter", "model_length")
_KEEP_ALIVE = (b"", b"ping", b"keep-alive")
_BOM = b"\xef\xbb\xbf"


@dataclass
class _Call:
    index: Any
    id: str
    name: str = ""
    arguments: list[str] = field(default_factory=list)
    extra: Json = field(default_factory=dict)
    """Such as Gemini's thought signature, which must go back with the call."""


class ChatReader(ReplyReader):
    def __init__(self) -> None:
        self._splitter = EventSplitter()
        self._before_events = bytearray()
        self._streamed = False
        self._text: list[str] = []
        self._reasoning: dict[str, list[str]] = {}
        self._thinking: list[str] = []
        self._details: list[Json] = []
        self._calls: list[_Call] = []
        self._has_choice = False
        self._finish_reason: str | None = None
        self._usage = Usage()

    def feed(self, chunk: bytes) -> str:
        # Servers mislabel their bodies, so whether this is a stream is decided by what arrives.
        if not self._streamed:
            if not self._before_events:
                chunk = chunk.removeprefix(_BOM)
            self._before_events += chunk
        known = len(self._text)
        for data in self._splitter.feed(chunk):
            self._event(data)
        return "".join(self._text[known:])

    def draft(self) -> str:
        calls = (f"{call.name}({''.join(call.arguments)}" for call in self._calls)
        return "\n".join(filter(None, (self._reasoning_text(), "".join(self._text), *calls)))

    def finish(self) -> Completion:
        for data in self._splitter.close():
            self._event(data, maybe_cut=True)
        if not self._streamed:
            self._whole(bytes(self._before_events))
        elif not self.is_done and self._finish_reason is None:
            raise BadReplyError("the stream was cut before the reply was complete", transient=True)
        if not self._has_choice:
            raise BadReplyError("it held no reply, which some servers send when the context is too long")
        return self._completion()

    def _event(self, data: bytes, *, maybe_cut: bool = False) -> None:
        self._streamed = True
        if data.strip() == b"[DONE]":
            self.is_done = True
        elif data.strip() not in _KEEP_ALIVE:
            try:
                chunk = jsontext.parse(data.decode(errors="replace"))
            except ValueError:
                if maybe_cut:
                    return
                raise BadReplyError(f"its stream held something other than JSON: {server_message(data)}") from None
            self._take(chunk, "delta")

    def _whole(self, body: bytes) -> None:
        try:
            value = jsontext.parse(body.decode(errors="replace"))
        except ValueError:
            if is_html(body):
                raise BadReplyError(f"it was {server_message(body)}, not a reply; check the base URL") from None
            if body.lstrip().startswith((b"{", b":")) or b"data:".startswith(body.strip()):
                raise BadReplyError("the body was cut before the reply was complete", transient=True) from None
            raise BadReplyError(f"it was not JSON: {server_message(body)}; check the base URL") from None
        self._take(value, "message")

    def _take(self, chunk: Any, key: str) -> None:
        try:
            if chunk.get("error"):
                raise BadReplyError(f"it reported an error: {error_message(chunk)}")
            if usage := chunk.get("usage") or (chunk.get("x_groq") or {}).get("usage"):
                self._usage = _usage(usage)
            for choice in chunk.get("choices") or ():
                if not choice.get("index"):
                    self._choice(choice, choice.get(key) or choice.get("message") or {})
        except (AttributeError, TypeError, KeyError):
            raise BadReplyError(f"it was not in the Chat Completions format: {error_message(chunk)}") from None

    def _choice(self, choice: Json, delta: Json) -> None:
        self._has_choice = True
        if choice.get("finish_reason") == "error":
            raise BadReplyError(f"it reported an error: {error_message(choice)}")
        if choice.get("finish_reason"):
            self._finish_reason = str(choice["finish_reason"])
        self._content(delta.get("content") or delta.get("refusal") or "")
        for name in REASONING_FIELDS:
            if isinstance(delta.get(name), str):
                self._reasoning.setdefault(name, []).append(delta[name])
        for detail in delta.get("reasoning_details") or ():
            self._detail(detail)
        seen: list[_Call] = []
        for piece in delta.get("tool_calls") or ():
            seen.append(self._call_piece(piece, seen))

    def _content(self, content: Any) -> None:
        if isinstance(content, str):
            self._text.append(content)
            return
        for item in content:  # Mistral sends typed chunks.
            if item.get("type") == "thinking":
                self._thinking += [str(inner.get("text", "")) for inner in item["thinking"]]
            else:
                self._text.append(str(item.get("text", "")))

    def _detail(self, detail: Json) -> None:
        """OpenRouter streams each reasoning detail in pieces, and wants it back whole."""
        last = self._details[-1] if self._details else {}
        same = all(last.get(key) == detail.get(key) for key in ("type", "index"))
        if not last or not same or "data" in detail:
            self._details.append(dict(detail))
            return
        for key, value in detail.items():
            if value:
                last[key] = (last.get(key) or "") + value if key in ("text", "summary") else value

    def _call_piece(self, piece: Json, in_this_delta: list[_Call]) -> _Call:
        function = piece.get("function") or {}
        call_id, index, name = str(piece.get("id") or ""), piece.get("index"), str(function.get("name") or "")
        arguments = function.get("arguments")
        if not isinstance(arguments, str):
            arguments = "" if arguments is None else jsontext.compact(arguments)

        # Indexes are missing or all zero on some servers, and ids are missing, repeated or ever new on others.
        call = next(
            (
                known
                for known in reversed(self._calls)
                if (not call_id or known.id == call_id or (not name and index is not None))
                and (index is None or known.index == index)
            ),
            None,
        )
        if call is None or (name and _starts_another(call, name, arguments, in_this_delta)):
            call = _Call(index, call_id)
            self._calls.append(call)
        if name != call.name:  # llama.cpp may repeat the name in every piece.
            call.name += name
        call.arguments.append(arguments)
        call.extra |= {k: v for k, v in piece.items() if v and k not in ("id", "index", "type", "function")}
        return call

    def _reasoning_text(self) -> str:
        return next(filter(None, map("".join, [*self._reasoning.values(), self._thinking])), "")

    def _completion(self) -> Completion:
        text = "".join(self._text)
        native: Json = {"role": "assistant", "content": text or (None if self._calls else "")}
        native |= {name: "".join(pieces) for name, pieces in self._reasoning.items()}
        if self._details:
            native["reasoning_details"] = self._details
        calls: list[ToolCall] = []
        for call in self._calls:
            usable = call.id and all(call.id != earlier.call_id for earlier in calls)
            call_id, arguments = call.id if usable else _invented_id(), "".join(call.arguments) or "{}"
            calls.append(ToolCall(call_id=call_id, name=call.name, arguments=arguments))
            function = {"name": call.name, "arguments": arguments}
            native.setdefault("tool_calls", []).append(
                {"id": call_id, "type": "function", "function": function, **call.extra}
            )
        reply = Reply(
            text=text,
            reasoning=self._reasoning_text(),
            finish_reason=self._finish_reason,
            cut_off=self._finish_reason in _CUT_OFF,
            native=native,
        )
        return Completion(reply, tuple(calls), self._usage)


def _starts_another(call: _Call, name: str, arguments: str, in_this_delta: list[_Call]) -> bool:
    """Whether a named piece is a new call although neither its id nor its index says so."""
    if any(call is other for other in in_this_delta):
        return True
    if name == call.name and not arguments.lstrip().startswith("{"):
        return False
    try:
        return isinstance(jsontext.parse("".join(call.arguments)), dict)
    except ValueError:
        return False


def _invented_id() -> str:
    """Nine alphanumerics: the only shape that Mistral accepts."""
    return "".join(secrets.choice(string.ascii_letters + string.digits) for _ in range(9))


def _usage(usage: Json) -> Usage:
    def count(holder: Json, name: str) -> int | None:
        value = holder.get(name)
        return int(value) if isinstance(value, int | float) and 0 <= value < 2**53 else None

    inputs, outputs = usage.get("prompt_tokens_details") or {}, usage.get("completion_tokens_details") or {}
    return Usage(
        input=count(usage, "prompt_tokens"),
        output=count(usage, "completion_tokens"),
        cached=count(inputs, "cached_tokens"),
        cache_write=count(inputs, "cache_write_tokens"),
        reasoning=count(outputs, "reasoning_tokens"),
    )
