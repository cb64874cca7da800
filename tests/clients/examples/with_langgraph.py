from langchain.agents import create_agent
from langchain_openai import ChatOpenAI
from shop import SYSTEM, TASK, get_temperature, pay

graph = create_agent(ChatOpenAI(model="small"), [get_temperature, pay], system_prompt=SYSTEM)
print(graph.invoke({"messages": [("user", TASK)]})["messages"][-1].content)
