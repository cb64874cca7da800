"""An agent's Python tools, ready to be called."""

import asyncio
import hashlib
import re
from collections.abc import Mapping
from contextlib import nullcontext
from pathlib import Path
from typing import Self

import docstring_parser

from turnscope import paths
from turnscope.tools.process import Worker, WorkerDiedError
from turnscope.trajectory.agent import ToolDefinition, Tools
from turnscope.trajectory.base import Json, TurnscopeError
from turnscope.trajectory.steps import ToolResult

_IMPORT_SECONDS = 120
_ARGUMENT_SECTION = re.compile(
    r"^(?:Args|Arguments|Parameters|Params):\n(?:(?:[ \t]+.*)?(?:\n|\Z))*"  # Google style
    r"|^:(?:param|type) .*(?:\n[ \t]+.*)*\n?"  # Sphinx
    r"|^Parameters\n-+\n(?:(?!\w[\w ]*\n-+\n).*(?:\n|\Z))*",  # NumPy
    re.MULTILINE,
)


def tools_hash(tools: Tools) -> str | None:
    """None where there is no tool file, or it cannot be read."""
    try:
        return hashlib.sha256(paths.locate(tools.python).read_bytes()).hexdigest() if tools.python else None
    except OSError:
        return None


class Toolbox:
    """One worker serves a whole run, so tools can keep state. A dead one is replaced."""

    def __init__(self, tools: Tools, environment: Mapping[str, str]) -> None:
        self._tools, self._environment = tools, environment
        self._worker: Worker | None = None
        self._starting = asyncio.Lock()
        self.turn = nullcontext() if tools.parallel else asyncio.Lock()
        """Held around a call, so that calls take turns where the agent asks for that."""
        self.definitions: dict[str, ToolDefinition] = {}

    async def __aenter__(self) -> Self:
        if self._tools.python:
            await self._running()
        return self

    async def __aexit__(self, *_: object) -> None:
        if self._worker:
            await self._worker.stop()

    async def call(self, name: str, arguments: Json) -> ToolResult:
        try:
            worker = await self._running()
            if name not in self.definitions:
                raise TurnscopeError("it is no longer in the tool file")
            try:
                return ToolResult(**await asyncio.wait_for(worker.call(name, arguments), self._tools.timeout))
            except TimeoutError:
                worker.kill(f"{name} timed out")
                raise TurnscopeError(f"it timed out after {self._tools.timeout:g} seconds") from None
        except (WorkerDiedError, TurnscopeError) as error:
            return ToolResult(text=f"Error: {name} did not finish: {error}", outcome="error")

    async def _running(self) -> Worker:
        async with self._starting:
            if self._worker and self._worker.is_alive:
                return self._worker
            if self._worker:
                await self._worker.stop()
            path = paths.locate(self._tools.python or "")
            self._worker, described = await self._started(path)
            self.definitions = {tool["name"]: _definition(tool) for tool in described}
            return self._worker

    async def _started(self, path: Path) -> tuple[Worker, list[Json]]:
        if not await asyncio.to_thread(path.is_file):
            raise TurnscopeError(f"The tool file {path} does not exist. Restore it, or correct tools.python.")
        worker = await Worker.start(path, self._environment)
        try:
            greeting = await asyncio.wait_for(worker.greeting, _IMPORT_SECONDS)
        except TimeoutError:
            greeting = {"error": f"importing it took more than {_IMPORT_SECONDS} seconds."}
        except WorkerDiedError as error:
            greeting = {"error": f"{error}."}
        except asyncio.CancelledError:
            await worker.stop()
            raise
        if "error" in greeting:
            await worker.stop()
            raise TurnscopeError(f"Cannot load the tool file {path}: {greeting['error']}")
        return worker, greeting["tools"]


def _definition(described: Json) -> ToolDefinition:
    """What a docstring says of a parameter moves into the schema; the rest describes the tool."""
    doc, properties = described["doc"], described["parameters"]["properties"]
    try:
        documented = [item for item in docstring_parser.parse(doc).params if item.arg_name in properties]
    except docstring_parser.ParseError:
        documented = []
    for item in documented:
        if item.description:
            properties[item.arg_name].setdefault("description", item.description)
    if documented:
        doc = _ARGUMENT_SECTION.sub("", doc)
    return ToolDefinition(name=described["name"], description=doc.strip(), parameters=described["parameters"])
