"""The workload in LangGraph, with its SQLite saver: langgraph_agent.py MATERIAL"""

import json
import sys
import time
from pathlib import Path

from langchain_core.tools import StructuredTool
from langchain_openai import ChatOpenAI
from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode, tools_condition

material, asked = json.loads(Path(sys.argv[1]).read_text()), []


def read(page: int) -> str:
    return material["pages"][page]


def ask(state):
    asked.append(time.perf_counter())
    return {"messages": [model.invoke(state["messages"])]}


tools = [StructuredTool.from_function(read, name=name, description=text) for name, text in material["tools"].items()]
model = ChatOpenAI(model=material["model"], use_responses_api=False).bind_tools(tools)
graph = StateGraph(MessagesState).add_node(ask).add_node("tools", ToolNode(tools))
graph.add_edge(START, "ask").add_conditional_edges("ask", tools_condition).add_edge("tools", "ask")
with SqliteSaver.from_conn_string("checkpoints.db") as saver:
    messages = [("system", material["system"]), ("user", material["task"])]
    settings = {"configurable": {"thread_id": str(time.time())}, "recursion_limit": 100_000}
    graph.compile(checkpointer=saver).invoke({"messages": messages}, settings)
print(json.dumps({"calls": len(asked), "ms": 1000 * (asked[-1] - asked[0]) / (len(asked) - 1)}))
