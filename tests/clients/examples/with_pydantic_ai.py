from pydantic_ai import Agent
from shop import SYSTEM, TASK, get_temperature, pay

print(Agent("openai-chat:small", instructions=SYSTEM, tools=[get_temperature, pay]).run_sync(TASK).output)
