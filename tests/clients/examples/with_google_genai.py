from google import genai
from google.genai import types
from shop import FUNCTIONS, SCHEMAS, SYSTEM, TASK

declared = [types.FunctionDeclaration(name=name, parameters_json_schema=schema) for name, schema in SCHEMAS.items()]
config = types.GenerateContentConfig(system_instruction=SYSTEM, tools=[types.Tool(function_declarations=declared)])
client, contents, news = genai.Client(), [], [types.Part(text=TASK)]
while news:
    contents.append(types.Content(role="user", parts=news))
    chunks = client.models.generate_content_stream(model="small", contents=contents, config=config)
    parts = [part for chunk in chunks for part in chunk.parts if part.text != "" or part.thought_signature]
    contents.append(types.Content(role="model", parts=parts))
    news = [
        types.Part(
            function_response={
                "id": call.id,
                "name": call.name,
                "response": {"output": FUNCTIONS[call.name](**call.args)},
            }
        )
        for part in parts
        if (call := part.function_call)
    ]
print("".join(part.text for part in parts if part.text and not part.thought))
