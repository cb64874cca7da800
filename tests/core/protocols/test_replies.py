import json
import random

import pytest

from support.server import DONE, event
from turnscope.protocols.base import BadReplyError
from turnscope.protocols.openai_chat.replies import ChatReader


def read(*chunks):
    reader = ChatReader()
    for chunk in chunks:
        reader.feed(chunk)
    return reader.finish()


def piece(name=None, arguments=None, **fields):
    return event({"tool_calls": [fields | {"function": {"name": name, "arguments": arguments}}]})


STREAM = b"".join(
    [
        b": keep-alive\n\n",
        event(choices=[], id=""),
        event({"reasoning_content": "hm"}),
        'data: {"choices":[{"delta":{"content":"é\u2028😀"}}]}\n\n'.encode(),
        piece("a", '{"x"', index=0, id="1"),
        piece("b", "{}", index=1, id="2"),
        piece(None, ":1}", index=0),
        event(finish="tool_calls"),
        event(
            choices=[],
            usage={"prompt_tokens": 9, "completion_tokens": 3, "prompt_tokens_details": {"cached_tokens": 4}},
        ),
        DONE,
    ]
)


@pytest.mark.parametrize("ending", [b"\n", b"\r\n", b"\r"])
def test_a_stream_reads_the_same_however_it_is_chunked(ending):
    stream = STREAM.replace(b"\n", ending)
    whole = read(stream)
    assert (whole.reply.text, whole.reply.reasoning) == ("é\u2028😀", "hm")
    assert [(call.call_id, call.name, call.arguments) for call in whole.calls] == [
        ("1", "a", '{"x":1}'),
        ("2", "b", "{}"),
    ]
    assert (whole.usage.input, whole.usage.output, whole.usage.cached) == (9, 3, 4)
    assert read(*(stream[at : at + 1] for at in range(len(stream)))) == whole
    for seed in range(30):
        cuts = [0, *sorted(random.Random(seed).sample(range(len(stream)), 9)), len(stream)]
        assert read(*(stream[start:end] for start, end in zip(cuts, cuts[1:], strict=False))) == whole  # noqa: RUF007


def test_a_stream_cut_at_any_byte_before_its_end_is_no_reply():
    for length in range(STREAM.index(b'"finish_reason": "tool_calls"')):
        with pytest.raises(BadReplyError) as raised:
            read(STREAM[:length])
        assert raised.value.transient, length


@pytest.mark.parametrize(
    "pieces",
    [
        [piece("a", "{", id="1"), piece(None, "}"), piece("b", "{}", id="2")],
        [piece("a", "{}", id="1", index=0), piece("b", "{", id="2", index=0), piece(None, "}", index=0)],
        [piece("a", "{}", index=1), piece("b", "{}", index=2)],
        [piece("a", "{}", index=0), piece("b", "{}", index=0)],
        [piece("a", "{", index=0, id="1"), piece("a", "}", index=0), piece("b", {}, index=1, id="2")],
        [piece("a", "{}", index=0, id="same"), piece("b", "", index=1, id="same")],
        [
            piece("a", "{", index=0, id="1"),
            b"data: ping\n\n",
            piece(None, "}", index=0, id="x"),
            piece("b", "{}", id="2"),
        ],
    ],
    ids=[
        "no index",
        "all index 0",
        "from 1, no id",
        "index 0, no id",
        "name repeated, object",
        "id repeated",
        "new id",
    ],
)
def test_compatible_servers_quirks_give_the_same_two_calls(pieces):
    found = read(*pieces, event(finish="stop"))
    assert [(call.name, call.arguments) for call in found.calls] == [("a", "{}"), ("b", "{}")]
    ids = [call.call_id for call in found.calls]
    assert len(set(ids)) == 2
    assert ids == [call["id"] for call in found.reply.native["tool_calls"]]


def test_a_server_that_ignores_stream_is_understood():
    body = {"choices": [{"message": {"role": "assistant", "content": "hi"}, "finish_reason": "stop"}]}
    found = read(json.dumps(body, indent=1).encode())
    assert found.reply.text == "hi"
    assert found.usage.input is None


def test_opaque_fields_are_kept_for_the_next_request():
    signature = {"google": {"thought_signature": "abc"}}
    details = [event({"reasoning_details": [{"type": "reasoning.text", "index": 0, "text": text}]}) for text in "xy"]
    native = read(*details, piece("a", "{}", id="1", extra_content=signature), DONE).reply.native
    assert native["tool_calls"][0]["extra_content"] == signature
    assert native["reasoning_details"] == [{"type": "reasoning.text", "index": 0, "text": "xy"}]


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (event(error={"message": "overloaded"}), "reported an error: overloaded"),
        (b'{"error": "Unexpected endpoint"}', "Unexpected endpoint"),
        (b"<html><title>Sign in</title></html>", 'HTML page titled "Sign in"'),
        (b'error: {"message": "too long"}\n\n', "reported an error: too long"),
        (b"OK", "not JSON: OK"),
        (DONE, "held no reply"),
        (b"data: [1]\n\n", "not in the Chat Completions format"),
        (event(choices=[{"delta": "text"}]), "not in the Chat Completions format"),
        (b"data: oops\n\n", "other than JSON: oops"),
    ],
)
def test_a_successful_status_without_a_reply_names_the_cause(body, message):
    with pytest.raises(BadReplyError, match=message):
        read(body)
