"""What the rest of Turnscope needs from a provider's API."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from turnscope.trajectory.base import Json
from turnscope.trajectory.blocks import Block
from turnscope.trajectory.edits import AddMessage, RemoveBlock, ReplaceText, SetSystem
from turnscope.trajectory.models import Model
from turnscope.trajectory.steps import Image, Reply, ToolCall, ToolResult, Usage
from turnscope.trajectory.tools import ToolDefinition

ContentEdit = ReplaceText | RemoveBlock | AddMessage | SetSystem

NOT_RUN = ToolResult(text="This call did not finish: the run was stopped first.", outcome="not_run")


class BadReplyError(Exception):
    """A response with a successful status that holds no usable reply."""

    def __init__(self, message: str, *, transient: bool = False) -> None:
        super().__init__(message)
        self.transient = transient


@dataclass(frozen=True)
class Completion:
    reply: Reply
    calls: tuple[ToolCall, ...]
    usage: Usage


class ReplyReader(ABC):
    """Assembles one reply from a response body, however it is chunked."""

    is_done = False
    """The stream has said that it is complete."""

    @abstractmethod
    def feed(self, chunk: bytes) -> str:
        """Take more of the body and return any new text of the reply."""

    @abstractmethod
    def draft(self) -> str:
        """All that the model has written so far, for display."""

    @abstractmethod
    def finish(self) -> Completion:
        """Raises BadReplyError if the body was an error, cut short or not a reply."""


class Protocol(ABC):
    """Bodies are the provider's own JSON. No method changes its arguments or drops unknown fields."""

    path: str
    """Where requests go, below the base URL."""
    content_fields: frozenset[str]
    """The top-level fields that hold blocks. The others are settings."""

    @abstractmethod
    def auth_headers(self, key: str) -> dict[str, str]: ...

    @abstractmethod
    def first_request(
        self, model: Model, system: str, task: str, tools: Sequence[ToolDefinition], images: Sequence[Image] = ()
    ) -> Json: ...

    @abstractmethod
    def next_request(self, body: Json, reply: Reply, calls: Sequence[ToolCall]) -> Json:
        """Append a reply and its results. A call without a result gets NOT_RUN, to keep the pair."""

    @abstractmethod
    def item_blocks(self, field: str, index: int, item: Any) -> list[Block]:
        """The blocks in one element of a content field."""

    @abstractmethod
    def tool_names(self, body: Json) -> list[str]: ...

    @abstractmethod
    def edited(self, body: Json, edits: Sequence[ContentEdit], /) -> Json:
        """Apply edits whose block ids all refer to `body` as it is now."""

    @abstractmethod
    def configured(self, body: Json, settings: Json) -> Json:
        """Set top-level fields; None removes one."""

    @abstractmethod
    def reader(self) -> ReplyReader: ...

    def repaired(self, body: Json, error_body: bytes) -> tuple[Json, str] | None:
        """If sending again can cure this refusal: the body to send, and a sentence on what was changed."""
        return None

    def field_blocks(self, field: str, value: Any) -> list[Block]:
        """The blocks in a content field that is not an array, such as a system prompt given as a string."""
        return []

    def blocks(self, body: Json) -> list[Block]:
        found: list[Block] = []
        for field, value in body.items():
            if field in self.content_fields and isinstance(value, list):
                found += (block for at, item in enumerate(value) for block in self.item_blocks(field, at, item))
            elif field in self.content_fields:
                found += self.field_blocks(field, value)
        return found
