"""The workload in Inspect AI, which writes its log to ./inspect: inspect_agent.py MATERIAL"""

import json
import os
import sys
from pathlib import Path

import inspect_ai
from inspect_ai.dataset import Sample
from inspect_ai.model import ChatMessageSystem, ChatMessageUser, get_model
from inspect_ai.solver import generate, use_tools
from inspect_ai.tool import ToolDef

material = json.loads(Path(sys.argv[1]).read_text())


def reader(name, description):
    async def read(page: int) -> str:
        return material["pages"][page]

    return ToolDef(read, name=name, description=description, parameters={"page": "Its number."}).as_tool()


messages = [ChatMessageSystem(content=material["system"]), ChatMessageUser(content=material["task"])]
tools = [reader(*each) for each in material["tools"].items()]
task = inspect_ai.Task([Sample(messages)], solver=[use_tools(tools), generate()])
model = get_model(f"openai-api/local/{material['model']}", base_url=os.environ["OPENAI_BASE_URL"], api_key="none")
(log,) = inspect_ai.eval(task, model, log_dir="inspect", display="none", log_realtime=False)
print(json.dumps({"status": log.status, "calls": sum(each.role == "assistant" for each in log.samples[0].messages)}))
