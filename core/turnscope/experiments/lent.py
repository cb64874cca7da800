"""An agent file's tools, lent to the branch of a run that has none of ours."""

import asyncio
from dataclasses import dataclass
from pathlib import Path

from turnscope import paths
from turnscope.disk import file_hash
from turnscope.engine.probes import list_tools
from turnscope.experiments.start import with_schema_read
from turnscope.formats.agent_file import load_agent
from turnscope.trajectory import jsontext
from turnscope.trajectory.blocks import Block, Kind, Part
from turnscope.trajectory.runs import Setup


@dataclass(frozen=True)
class LentTools:
    setup: Setup
    definitions: tuple[Block, ...]


async def lend_tools(path: Path) -> LentTools:
    """Imports the tool file and starts the MCP servers, to learn what they offer."""
    agent, name = await asyncio.to_thread(lambda: with_schema_read(load_agent(path))), paths.portable(path)
    tools = await list_tools(agent.tools, agent.model.api_key_env)
    setup = Setup(
        agent=agent,
        agent_file=name,
        agent_file_hash=file_hash(name),
        task="",
        tools_hash=file_hash(agent.tools.python),
        kinds={tool.name: tool.kind for tool in tools},
    )
    blocks = (
        Block("tools", Part.TOOLS, Kind.TOOL, each.description, each.name, schema=jsontext.compact(each.parameters))
        for each in (tool.definition for tool in tools)
    )
    return LentTools(setup, tuple(blocks))
