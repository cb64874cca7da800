"""An agent: a model, a system prompt and tools. The field names are the agent file's keys."""

import re
from typing import Annotated, Literal, Self
from urllib.parse import parse_qsl, urlsplit

from pydantic import ConfigDict, Field, JsonValue, field_validator, model_validator

from turnscope.trajectory.base import Frozen, Json

Permission = Literal["allow", "ask", "deny"]
ProtocolName = Literal["openai-chat", "practice"]

# The loop owns these request fields; a setting of the same name would corrupt the history.
RESERVED_SETTINGS = frozenset({"model", "messages", "tools"})
_SECRET_NAME = re.compile(r"key|token|secret|passw|sig|auth|credential|^code$", re.IGNORECASE)


class Section(Frozen):
    """Strict, so that a misspelt key or a quoted number is reported instead of ignored."""

    model_config = ConfigDict(extra="forbid", strict=True, allow_inf_nan=False)


class Model(Section):
    protocol: ProtocolName = "openai-chat"
    base_url: str | None = None
    name: Annotated[str, Field(min_length=1)]
    api_key_env: str | None = None
    """The key's name, in the environment or the system keyring. Never the key itself."""
    settings: dict[str, JsonValue] = {}
    """Request fields such as `temperature`, sent as they are."""
    retries: Annotated[int, Field(ge=0, le=20)] = 2
    timeout: Annotated[float, Field(gt=0)] = 600
    """Seconds of silence from the server after which an attempt fails."""

    @field_validator("base_url")
    @classmethod
    def _plain_address(cls, url: str | None) -> str | None:
        if url is None:
            return None
        url = url.strip()
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or not parts.hostname or re.search(r"[\x00-\x20]", url):
            raise ValueError("must be an http:// or https:// address, such as http://127.0.0.1:11434/v1")
        if parts.port == 0:  # Reading the port also rejects one that is not a number.
            raise ValueError("must not use port 0")
        if "@" in parts.netloc or any(_SECRET_NAME.search(name) for name, _ in parse_qsl(parts.query)):
            raise ValueError("must not hold credentials, because it is stored; name a key in api_key_env")
        return url

    @field_validator("api_key_env")
    @classmethod
    def _variable_name(cls, name: str | None) -> str | None:
        # A long name with small letters is far more likely to be a pasted key than a variable.
        if name is not None and (
            not re.fullmatch(r"[A-Za-z_][A-Za-z0-9_]*", name) or (len(name) >= 30 and name != name.upper())
        ):
            raise ValueError("must be the name of a variable, such as OPENAI_API_KEY, never the key itself")
        return name

    @field_validator("settings")
    @classmethod
    def _not_reserved(cls, settings: Json) -> Json:
        if taken := sorted(RESERVED_SETTINGS & settings.keys()):
            raise ValueError(f"cannot set {taken[0]!r}, which Turnscope fills in")
        if "api_key" in settings:
            raise ValueError("must not hold a key, because it is stored; name one in api_key_env")
        return settings

    @model_validator(mode="after")
    def _has_address(self) -> Self:
        if self.base_url is None and not self.is_practice:
            raise ValueError("needs a base_url, such as http://127.0.0.1:11434/v1")
        return self

    @property
    def is_practice(self) -> bool:
        return self.protocol == "practice"


class Tools(Section):
    python: Annotated[str, Field(pattern=r"^[^\x00]*$")] | None = None
    """A file whose public functions are the tools."""
    timeout: Annotated[float, Field(gt=0)] = 600
    """Seconds that one call may take."""
    env: list[str] = []
    """Providers' keys that the tools may inherit after all, by name."""
    parallel: bool = True
    """Whether the calls of one reply may run at the same time."""


class Limits(Section):
    steps: Annotated[int, Field(ge=1)] = 20
    repetition: Annotated[int, Field(ge=0)] = 3
    """Stop after this many steps in a row with the same calls; 0 turns it off."""

    @field_validator("repetition")
    @classmethod
    def _at_least_two(cls, count: int) -> int:
        if count == 1:
            raise ValueError("must be 0 (off) or at least 2")
        return count


class Agent(Section):
    name: str
    system: str = ""
    task: str | None = None
    model: Model
    tools: Tools = Tools()
    permissions: dict[str, Permission] = {}
    """By tool name, with `default` for the rest."""
    limits: Limits = Limits()

    def permission(self, tool: str) -> Permission:
        return self.permissions.get(tool, self.permissions.get("default", "ask"))


class ToolDefinition(Frozen):
    name: str
    description: str
    parameters: Json
    """A JSON Schema for the arguments."""
