"""Responses requests that leave their history on the server, and the whole requests that they stand for."""

from collections.abc import Sequence

from turnscope.protocols.openai_responses.items import input_items, is_output
from turnscope.trajectory.base import Json, TurnscopeError
from turnscope.trajectory.steps import Reply

_LINKS = ("previous_response_id", "conversation")


def is_partial(body: Json) -> bool:
    return any(body.get(link) for link in _LINKS)


def chained(whole_body: Json, previous_reply: Reply) -> Json:
    """Name the reply instead of repeating it and all before it, which the caller must not have edited."""
    reply_id, output = previous_reply.native.get("id"), previous_reply.native.get("output")
    if not reply_id or not output or whole_body.get("store") is False or is_partial(whole_body):
        return whole_body
    items = input_items(whole_body)
    for end in range(len(items), len(output) - 1, -1):
        if items[end - len(output) : end] == output:
            if end == len(items):
                break
            return whole_body | {"previous_response_id": reply_id, "input": items[end:]}
    return whole_body


def unchained(partial_body: Json, earlier: Sequence[tuple[Json, Reply]]) -> Json:
    """`earlier` holds requests as they were sent, with their replies, oldest first. Unrelated ones are passed over."""
    if not is_partial(partial_body):
        return partial_body
    pieces, body = [input_items(partial_body)], partial_body
    for request, reply in reversed(earlier):
        if _is_parent(request, reply, body):
            pieces += [reply.native.get("output") or [], input_items(request)]
            body = request
    if missing := body.get("previous_response_id"):
        raise TurnscopeError(
            f"This request continues response {missing}, which was not recorded, so its history cannot be rebuilt."
        )
    if body is partial_body and any(map(is_output, pieces[0][:1])):
        raise TurnscopeError(
            f"This request continues conversation {_conversation(body)}, whose earlier requests were not recorded, "
            "so its history cannot be rebuilt."
        )
    whole = {field: value for field, value in partial_body.items() if field not in _LINKS}
    return whole | {"input": [item for piece in reversed(pieces) for item in piece]}


def _is_parent(request: Json, reply: Reply, child: Json) -> bool:
    if child.get("previous_response_id"):
        return bool(reply.native.get("id") == child["previous_response_id"])
    return bool(_conversation(child)) and _conversation(request) == _conversation(child)


def _conversation(body: Json) -> object:
    named = body.get("conversation")
    return named.get("id") if isinstance(named, dict) else named
