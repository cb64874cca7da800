"""Importing a user's file, and finding its public functions."""

from __future__ import annotations

import ast
import functools
import importlib.machinery
import importlib.util
import inspect
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any


class LoadError(Exception):
    pass


def public_functions(path: Path, source: Path) -> dict[str, Callable[..., Any]]:
    # A file called json.py or random.py must not replace the module that we are using.
    name = path.stem if path.stem not in sys.modules else f"_tools_{path.stem}"
    loader = importlib.machinery.SourceFileLoader(name, str(path))
    module = importlib.util.module_from_spec(importlib.machinery.ModuleSpec(name, loader, origin=str(path)))
    module.__file__ = str(path)
    sys.modules[name] = module
    sys.path.insert(0, str(path.parent))
    try:
        # Not from cached bytecode, which misses an edit made within the same second.
        tree = ast.parse(source.read_bytes(), str(path))
        exec(compile(tree, str(path), "exec", dont_inherit=True), vars(module))
    except BaseException as error:
        raise LoadError(_import_problem(path, error)) from None

    # A decorator can hide where a function came from, so the source says which are the file's own.
    defined = {node.name for node in tree.body if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef))}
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
