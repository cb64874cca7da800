import httpx
import pytest

from support.recorded import KEY


@pytest.fixture
def standing(outsider, spawn):
    """`turnscope proxy`, and a client for the OpenAI address that it prints."""
    clients = []

    def start(*options):
        process = spawn("proxy", *options, text=True)
        url = process.stdout.readline().strip().removeprefix("export OPENAI_BASE_URL=")
        clients.append(httpx.Client(base_url=url, trust_env=False, headers={"authorization": f"Bearer {KEY}"}))
        return process, clients[-1]

    yield start
    for client in clients:
        client.close()
