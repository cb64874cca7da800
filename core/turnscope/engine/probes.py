"""What the New run form asks before a run: does the server answer, and what are the tools?"""

import time

from turnscope.engine.client import ModelClient
from turnscope.engine.failures import ModelError
from turnscope.engine.keys import tool_environment
from turnscope.protocols import protocol_of
from turnscope.tools.toolbox import Toolbox
from turnscope.trajectory import jsontext
from turnscope.trajectory.base import TurnscopeError
from turnscope.trajectory.models import Model
from turnscope.trajectory.tools import ToolDefinition, Tools


async def list_models(model: Model) -> list[str]:
    async with ModelClient(model) as client:
        try:
            return await client.model_names()
        except ModelError as error:
            raise TurnscopeError(str(error)) from error


async def try_model(model: Model) -> float:
    """Make one tiny real call and time it. A model list proves less: many need no key."""
    body = protocol_of(model).first_request(model, "", "Reply with the word OK.", ())
    async with ModelClient(model) as client:
        began = time.monotonic()
        try:
            await client.complete(jsontext.encode(body), lambda *_: None)
        except ModelError as error:
            raise TurnscopeError(str(error)) from error
        return time.monotonic() - began


async def list_tools(tools: Tools, key_name: str | None) -> list[ToolDefinition]:
    async with Toolbox(tools, tool_environment(tools, key_name, None)) as toolbox:
        return list(toolbox.definitions.values())
