"""Reading and writing agent files."""

import codecs
import difflib
import os
import shutil
import tomllib
from collections.abc import MutableMapping
from pathlib import Path
from typing import Any, TypeVar

import tomlkit
from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from turnscope import paths
from turnscope.trajectory.agent import Agent
from turnscope.trajectory.base import Json, TurnscopeError
from turnscope.trajectory.text import one_line

Section = TypeVar("Section", bound=BaseModel)
_FILE_NAME = "agent.toml"
_LARGEST = 20_000_000
_ENCODINGS = ((codecs.BOM_UTF8, "utf-8-sig"), (codecs.BOM_UTF16_LE, "utf-16"), (codecs.BOM_UTF16_BE, "utf-16"))
_MAY_HOLD_A_KEY = ("base_url", "api_key_env")


def bundled_agents() -> dict[str, Path]:
    return {path.parent.name: path for path in sorted(paths.BUNDLED_AGENTS.glob(f"*/{_FILE_NAME}"))}


def find_agent(name: str | Path) -> Path:
    """An agent file, a folder that holds one, or a bundled agent's name."""
    path = Path(os.path.normpath(Path(name).expanduser().absolute()))
    for candidate in (path / _FILE_NAME, path, bundled_agents().get(str(name))):
        if candidate and os.path.isfile(candidate):  # noqa: PTH113 - Path.is_file raises on a long name.
            return candidate
    raise TurnscopeError(f"There is no agent file at {path}. The bundled agents are: {', '.join(bundled_agents())}.")


def load_agent(path: Path) -> Agent:
    """The agent, with its tool file's path resolved."""
    try:
        data = tomllib.loads(_read(path))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise TurnscopeError(f"{path} is not valid TOML: {error}.") from None
    agent = validated(Agent, {"name": path.parent.name if path.name == _FILE_NAME else path.stem} | data, path)
    if not agent.tools.python:
        return agent
    tool_file = Path(os.path.normpath(path.parent / Path(agent.tools.python.replace("\\", "/")).expanduser()))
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
        document = tomlkit.parse(_read(path)) if path.exists() else tomlkit.document()
        _merge(document, data, minimal)
        text = tomlkit.dumps(document).encode()
    except (tomlkit.exceptions.TOMLKitError, UnicodeError) as error:
        raise TurnscopeError(f"Cannot save {path}: {error}. The file has not been changed.") from None
    write_file(path, text)


def write_file(path: Path, data: bytes) -> None:
    """All or nothing: a full disk must not leave half a file."""
    path = path.resolve()
    partial = path.with_name(f".{path.name}.partial")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        partial.write_bytes(data)
        if path.exists():
            shutil.copymode(path, partial)
        partial.replace(path)
    except OSError as error:
        raise TurnscopeError(f"Cannot write {path}: {error.strerror}.") from error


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


def _read(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(_LARGEST + 1)
    except OSError as error:
        raise TurnscopeError(f"Cannot read {path}: {error.strerror}.") from error
    if len(data) > _LARGEST:
        raise TurnscopeError(f"{path} is larger than {_LARGEST // 1_000_000} MB, so it is not an agent file.")
    encoding = next((name for mark, name in _ENCODINGS if data.startswith(mark)), "utf-8")
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise TurnscopeError(f"{path}, line {line}: this is not UTF-8 text. Save the file as UTF-8.") from None
    if "\0" in text:
        raise TurnscopeError(f"{path} is not UTF-8 text. Save the file as UTF-8.")
    return text if "\n" in text else text.replace("\r", "\n")


def _problem(section: type[BaseModel], error: ErrorDetails) -> str:
    place = [str(name) for name in error["loc"]]
    key = one_line(".".join(place)) or "the model"
    if error["type"] == "missing":
        return f"{key} is missing"
    if error["type"] == "extra_forbidden":
        if place[-1] in ("api_key", "key"):
            return f"{key} is not allowed: keep the key in the environment, and name it in model.api_key_env"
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
