"""Reading and writing agent files."""

import difflib
import os
import tomllib
from collections.abc import MutableMapping
from pathlib import Path
from typing import Any, TypeVar

import tomlkit
from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from turnscope import paths
from turnscope.formats.files import read_text, write_file
from turnscope.trajectory.agent import Agent
from turnscope.trajectory.base import Json, TurnscopeError
from turnscope.trajectory.text import one_line

Section = TypeVar("Section", bound=BaseModel)
FILE_NAME = "agent.toml"
_NOT_YET = ("tools.builtin", "tools.workspace", "limits.tokens", "limits.cost", "limits.seconds")
_MAY_HOLD_A_KEY = ("base_url", "api_key_env")


def load_agent(path: Path) -> Agent:
    """The agent, with its tool file's path resolved."""
    try:
        data = tomllib.loads(read_text(path))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise TurnscopeError(f"{path} is not valid TOML: {error}.") from None
    agent = validated(Agent, {"name": path.parent.name if path.name == FILE_NAME else path.stem} | data, path)
    if not agent.tools.python:
        return agent
    tool_file = paths.resolved(agent.tools.python.replace("\\", "/"), path.parent)
    return agent.model_copy(update={"tools": agent.tools.model_copy(update={"python": paths.portable(tool_file)})})


def validated(section: type[Section], data: Json, source: Path | None = None) -> Section:
    """Check an agent or one of its sections, naming every key at fault."""
    try:
        return section.model_validate(data)
    except ValidationError as error:
        problems = "; ".join(_problem(section, details) for details in error.errors()[:5])
        raise TurnscopeError(f"{source}: {problems}." if source else f"{problems}.") from None


def save_agent(agent: Agent, path: Path) -> None:
    """Change only what differs, so that comments and layout stay."""
    data = agent.model_dump(exclude_none=True)
    if agent.tools.python:
        tool_file = paths.locate(agent.tools.python)
        data["tools"]["python"] = _relative(tool_file, path.parent)
    minimal = agent.model_dump(exclude_defaults=True)
    minimal["model"]["protocol"] = agent.model.protocol
    try:
        document = tomlkit.parse(read_text(path)) if path.exists() else tomlkit.document()
        _merge(document, data, minimal)
        text = tomlkit.dumps(document).encode()
    except (tomlkit.exceptions.TOMLKitError, UnicodeError) as error:
        raise TurnscopeError(f"Cannot save {path}: {error}. The file has not been changed.") from None
    write_file(path, text)


def _relative(path: Path, folder: Path) -> str:
    try:
        return Path(os.path.relpath(path, folder)).as_posix()
    except ValueError:  # On another drive.
        return path.as_posix()


def _merge(table: MutableMapping[str, Any], data: Json, minimal: Json) -> None:
    """A key with its default value is written only if the file already has it."""
    for key in table.keys() - data.keys():
        del table[key]
    for key, value in data.items():
        if key not in table and key not in minimal:
            continue
        if isinstance(value, dict):
            if not isinstance(table.get(key), dict):
                table[key] = tomlkit.table()
            _merge(table[key], value, minimal.get(key, {}))
        elif key not in table or _lf(table[key]) != value:
            is_prose = isinstance(value, str) and "\n" in value and not value.startswith("\n") and "\r" not in value
            table[key] = tomlkit.string(value, multiline=True) if is_prose else value


def _lf(value: Any) -> Any:
    return value.replace("\r\n", "\n") if isinstance(value, str) else value


def _problem(section: type[BaseModel], error: ErrorDetails) -> str:
    place = [str(name) for name in error["loc"]]
    key = one_line(".".join(place)) or "the model"
    if error["type"] == "missing":
        return f"{key} is missing"
    if error["type"] == "extra_forbidden":
        if place[-1] in ("api_key", "key"):
            return f"{key} is not allowed: keep the key in the environment, and name it in model.api_key_env"
        if key in _NOT_YET:
            return f"{key} is not supported by this version of Turnscope"
        holder: Any = section
        for name in place[:-1]:
            holder = holder.model_fields[name].annotation
        if place[-1] in ("temperature", "top_p", "max_tokens", "seed"):
            return f"{key} belongs under [model.settings]"
        close = difflib.get_close_matches(place[-1], holder.model_fields, 1)
        hint = f"did you mean {close[0]}?" if close else f"the keys here are {', '.join(holder.model_fields)}"
        return f"{key} is not a known key ({hint})"
    if error["type"] == "value_error":
        return f"{key} {error['msg'].removeprefix('Value error, ')}"
    expected = "should be a table" if error["type"] in ("model_type", "dict_type") else error["msg"].split(" ", 1)[1]
    found = "" if place and place[-1] in _MAY_HOLD_A_KEY else f", not {one_line(repr(error['input']))}"
    return f"{key} {expected}{found}"
