from agents import Agent, Runner, function_tool
from shop import SYSTEM, TASK, get_temperature, pay

agent = Agent(
    name="shop", model="small", instructions=SYSTEM, tools=[function_tool(get_temperature), function_tool(pay)]
)
print(Runner.run_sync(agent, TASK).final_output)
