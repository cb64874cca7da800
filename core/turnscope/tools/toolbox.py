"""An agent's Python tools, ready to be called."""

import asyncio
import hashlib
import re
from contextlib import nullcontext
from pathlib import Path
from typing import Self

import docstring_parser

from turnscope import paths
from turnscope.tools.environment import Environment
from turnscope.tools.process import Worker, WorkerDiedError
from turnscope.trajectory.base import Json, TurnscopeError
from turnscope.trajectory.steps import ToolResult
from turnscope.trajectory.tools import ToolDefinition, Tools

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

    def __init__(self, tools: Tools, environment: Environment) -> None:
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
            result = await self._called(name, arguments)
        except (WorkerDiedError, TurnscopeError) as error:
            text = f"Error: {name} did not finish: {error}\nThe tools restart, and lose what they held in memory."
            result = {"outcome": "error", "text": text}
        # Masked before the model gets it, so that requests stay both exact and free of credentials.
        return ToolResult.model_validate({field: self._environment.masked(text) for field, text in result.items()})

    async def _called(self, name: str, arguments: Json) -> Json:
        worker = await self._running()
        if name not in self.definitions:
            raise TurnscopeError("it is no longer in the tool file")
        try:
            return await asyncio.wait_for(worker.call(name, arguments), self._tools.timeout)
        except TimeoutError:
            worker.kill(f"{name} timed out")
            raise TurnscopeError(f"it timed out after {self._tools.timeout:g} seconds") from None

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
            raise TurnscopeError(
                f"The tool file {path} does not exist. Put it back, or correct tools.python and start a new run."
            )
        worker = await Worker.start(path, self._environment.variables)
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
            problem = self._environment.masked(greeting["error"])
            for name in self._environment.withheld:
                if name in problem:
                    problem += f' Tools do not inherit {name} unless the agent has env = ["{name}"] under [tools].'
            raise TurnscopeError(f"Cannot load the tool file {path}: {problem}")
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
