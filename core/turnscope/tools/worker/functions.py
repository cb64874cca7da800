"""A tool file's public functions, described and called."""

import ast
import asyncio
import dataclasses
import enum
import functools
import importlib.machinery
import importlib.util
import inspect
import json
import sys
import threading
import traceback
from collections.abc import Callable, Iterator, KeysView, ValuesView
from pathlib import Path
from typing import Any

from .hints import Json, Shaper


class LoadError(Exception):
    pass


class Functions:
    def __init__(self, path: Path) -> None:
        self._functions = _public_functions(path)
        self._shapes = {}
        for name, function in self._functions.items():
            try:
                self._shapes[name] = Shaper().parameters(function)
            except Exception as error:
                raise LoadError(f"{name} cannot be a tool: {error}. If it is a helper, rename it to _{name}.") from None
        # One loop for all async tools, so that they can share clients and locks.
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, daemon=True).start()

    def described(self) -> list[Json]:
        return [
            {
                "name": name,
                "doc": inspect.getdoc(getattr(function, "func", function)) or "",
                "parameters": self._shapes[name].schema,
            }
            for name, function in self._functions.items()
        ]

    def call(self, name: str, arguments: Json) -> Json:
        function = self._functions[name]
        try:
            values = self._shapes[name].convert(arguments)
        except Exception as error:
            return {
                "outcome": "bad_arguments",
                "text": f"Error: invalid arguments for {name}: {str(error) or repr(error)}",
            }
        try:
            parameters = inspect.signature(function).parameters.values()
            leading = [values.pop(p.name, p.default) for p in parameters if p.kind is p.POSITIONAL_ONLY]
            result = function(*leading, **values)
            if inspect.isawaitable(result) or inspect.isasyncgen(result):
                result, failure = asyncio.run_coroutine_threadsafe(_settled(result), self._loop).result()
                if failure:
                    raise failure
            return {"outcome": "ok", "text": _as_text(list(result) if isinstance(result, Iterator) else result)}
        except BaseException as error:  # A tool's sys.exit() must not end the other calls.
            summary = f"{type(error).__name__}: {error}" if str(error) else type(error).__name__
            return {"outcome": "error", "text": f"Error: {name} raised {summary}", "output": _user_traceback(error)}


async def _settled(awaitable: Any) -> tuple[Any, BaseException | None]:
    """SystemExit would otherwise stop the loop and leave the call waiting for ever."""
    try:
        return [item async for item in awaitable] if inspect.isasyncgen(awaitable) else await awaitable, None
    except BaseException as error:
        return None, error


def _public_functions(path: Path) -> dict[str, Callable[..., Any]]:
    # A file called json.py or random.py must not replace the module that we are using.
    name = path.stem if path.stem not in sys.modules else f"_tools_{path.stem}"
    loader = importlib.machinery.SourceFileLoader(name, str(path))
    module = importlib.util.module_from_spec(importlib.machinery.ModuleSpec(name, loader, origin=str(path)))
    module.__file__ = str(path)
    sys.modules[name] = module
    sys.path.insert(0, str(path.parent))
    try:
        # Not from cached bytecode, which misses an edit made within the same second.
        tree = ast.parse(path.read_bytes(), str(path))
        exec(compile(tree, str(path), "exec", dont_inherit=True), vars(module))
    except BaseException as error:
        raise LoadError(_import_problem(path, error)) from None

    # A decorator can hide where a function came from, so the source says which are the file's own.
    defined = {node.name for node in tree.body if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)}
    exported = getattr(module, "__all__", None)
    functions = {}
    for key, value in vars(module).items():
        is_function = inspect.isroutine(value) or isinstance(value, functools.partial)
        is_own = key in defined or (is_function and getattr(getattr(value, "func", value), "__module__", "") == name)
        if (key in exported and (is_function or is_own)) if exported is not None else (is_own and key[0] != "_"):
            functions[key] = value
    if not functions:
        raise LoadError("it defines no public function. To offer imported ones, list them in __all__.")
    return functions


def _import_problem(path: Path, error: BaseException) -> str:
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(path)]
    detail = str(error)
    if isinstance(error, SyntaxError) and error.filename == str(path):
        lines, detail = [error.lineno], error.msg
    place = f"line {lines[-1]}: " if lines and lines[-1] else ""
    advice = f" Install it for {sys.executable}." if isinstance(error, ModuleNotFoundError) else ""
    if "relative import" in detail:
        advice = " It is loaded on its own, so import its neighbours by their plain names."
    return f"{place}{type(error).__name__}: {detail}.{advice}"


def _user_traceback(error: BaseException) -> str:
    frames = error.__traceback__
    while frames and frames.tb_frame.f_code.co_filename == __file__:
        frames = frames.tb_next
    text = "".join(traceback.format_exception(type(error), error, frames))
    if threading.current_thread() is not threading.main_thread():
        text += "This call overlapped another, so it ran in a thread. tools.parallel = false makes calls take turns.\n"
    return text


def _as_text(result: Any) -> str:
    if isinstance(result, str):
        return result
    try:
        return json.dumps(result, ensure_ascii=False, default=_jsonable)
    except (TypeError, ValueError):  # Such as a tuple for a key. The tool itself did succeed.
        return repr(result)


def _jsonable(value: Any) -> Any:
    if hasattr(value, "model_dump"):
        return value.model_dump(mode="json")
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return dataclasses.asdict(value)
    if isinstance(value, enum.Enum):
        return value.value
    if isinstance(value, bytes):
        return value.decode(errors="backslashreplace")
    if isinstance(value, set | frozenset | KeysView | ValuesView):
        return list(value)
    return value.isoformat() if hasattr(value, "isoformat") else str(value)
