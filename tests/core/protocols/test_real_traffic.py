"""Recorded traffic of real providers. It is not ours to ship, so these tests skip without it."""

import gzip
import json
import os
from pathlib import Path

import pytest
import yaml

from turnscope.protocols.openai_chat import OpenAIChat
from turnscope.trajectory.blocks import Kind

FOLDER = Path(os.environ.get("TURNSCOPE_CASSETTES", Path(__file__).parents[4] / "shared" / "corpus" / "cassettes"))
pytestmark = pytest.mark.skipif(not FOLDER.is_dir(), reason="set TURNSCOPE_CASSETTES to a folder of VCR cassettes")


def body(message):
    if "parsed_body" in message:
        return json.dumps(message["parsed_body"]).encode()
    text = message["body"]["string"] if isinstance(message["body"], dict) else message["body"]
    data = text if isinstance(text, bytes) else text.encode()
    return gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data


@pytest.mark.parametrize("name", ["deepseek_reasoning", "mistral", "ollama", "openai-chat_stream", "openai-chat_two"])
def test_the_calls_that_we_read_are_those_that_the_recorded_client_sent_back(name):
    cassette = yaml.safe_load(next(FOLDER.glob(f"{name}*")).read_text("utf-8").replace(" !binary", " !!binary"))
    exchanges = cassette.get("interactions") or cassette["http_interactions"]
    protocol, read = OpenAIChat(), set()
    for exchange in exchanges:
        reader = protocol.reader()
        reader.feed(body(exchange["response"]))
        completion = reader.finish()
        assert completion.usage.input > 0
        assert completion.reply.text or completion.calls
        read |= {(call.call_id, call.name) for call in completion.calls}
    blocks = protocol.blocks(json.loads(body(exchanges[-1]["request"])))
    assert read & {(block.call_id, block.name) for block in blocks if block.kind is Kind.CALL}
    assert Kind.OTHER not in {block.kind for block in blocks}
