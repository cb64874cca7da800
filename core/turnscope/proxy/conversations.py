"""Sorting an agent's requests into lanes. A request stays in the lane whose latest reply it contains."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from turnscope.protocols.chains import is_partial, unchained
from turnscope.protocols.rewriting import completion_in
from turnscope.proxy.overlay import Overlay
from turnscope.proxy.recognising import ModelCall
from turnscope.store import Store
from turnscope.trajectory import jsontext
from turnscope.trajectory.base import Json
from turnscope.trajectory.blocks import Block, Kind, Part
from turnscope.trajectory.lanes import MAIN
from turnscope.trajectory.steps import Step

_LOOKED_AT = 50  # An agent that serves many users leaves many lanes behind.


@dataclass
class Lane:
    name: str
    overlay: Overlay
    latest: Step | None = None
    answered: Step | None = None
    """The latest step whose reply the agent got."""
    said: set[int] = field(default_factory=set)
    """Hashes of the conversation's blocks in the agent's latest request."""
    has_tools: bool = False
    is_busy: bool = False

    def heard(self, call: ModelCall) -> None:
        self.said, self.has_tools = _said(call.blocks), any(block.part is Part.TOOLS for block in call.blocks)


class Conversations:
    def __init__(self, store: Store, taken: Sequence[str] = ()) -> None:
        """`taken` are the names of a recording's lanes, which a relaunch may yet come to."""
        self._store, self._names = store, set(taken)
        self._lanes: list[Lane] = []
        """The one that spoke last is last."""
        self._kept: dict[str, tuple[Step, Step]] = {}
        """By the id under which a server keeps a history: the step that the agent asked, and the one that answered."""

    def find(self, call: ModelCall) -> Lane | None:
        said, spoken = _said(call.blocks), [block for block in call.blocks if block.part is Part.MODEL]
        scored = []
        for recency, lane in enumerate(self._lanes[-_LOOKED_AT:]):
            if lane.is_busy or lane.latest is None or lane.latest.model.protocol != call.model.protocol:
                continue
            evidence = _evidence(lane.answered, spoken) if lane.answered else 0
            # An agent may reword the reply, but then it has only added to what it sent before.
            if evidence or (spoken and lane.said and lane.said < said) or (not lane.latest.reply and lane.said & said):
                scored.append((evidence, len(lane.said & said), -len(lane.said - said), recency, lane))
        return max(scored, key=lambda each: each[:4])[4] if scored else None

    def begin(self, overlay: Overlay, name: str | None = None) -> Lane:
        name = name or (self.unused_name() if MAIN in self._names else MAIN)
        self._names.add(name)
        self._lanes.append(Lane(name, overlay))
        return self._lanes[-1]

    def named(self, name: str) -> Lane | None:
        return next((lane for lane in self._lanes if lane.name == name), None)

    def unused_name(self) -> str:
        name = f"side {sum(name != MAIN for name in self._names) + 1}"
        self._names.add(name)
        return name

    def touch(self, lane: Lane) -> None:
        self._lanes.remove(lane)
        self._lanes.append(lane)

    def answered(self, lane: Lane, call: ModelCall, asked: Step, answering: Step) -> None:
        lane.answered = answering
        if answering.reply and call.model.protocol == "openai-responses":
            for name in filter(
                None, (answering.reply.native.get("id"), _conversation(jsontext.parse_object(call.plain)))
            ):
                self._kept[name] = asked, answering

    def whole(self, body: Json) -> Json:
        """The request with any history that it leaves on the server. Raises TurnscopeError if we never saw that."""
        if not is_partial(body):
            return body
        earlier = []
        if kept := self._kept.get(body.get("previous_response_id") or _conversation(body) or ""):
            request = jsontext.parse(self._store.steps.agents_request(kept[0]))
            link = {"conversation": body["conversation"]} if body.get("conversation") else {}
            earlier.append(
                (request | link, completion_in(kept[1].model, self._store.steps.agents_response(kept[1])).reply)
            )
        return unchained(body, earlier)


def _conversation(body: Json | None) -> str | None:
    named = (body or {}).get("conversation")
    return str(named.get("id") if isinstance(named, dict) else named) if named else None


def _said(blocks: Sequence[Block]) -> set[int]:
    return {hash(block.key) for block in blocks if block.part not in (Part.SYSTEM, Part.TOOLS)}


def _evidence(step: Step, spoken: Sequence[Block]) -> int:
    """How surely these model blocks hold the step's reply. Ids repeat on some servers and are missing on others."""
    assert step.reply is not None
    calls = [block for block in spoken if block.kind is Kind.CALL][-len(step.calls) - 8 :]
    best = 0
    for call in step.calls:
        arguments = jsontext.canonical((call.decision and call.decision.arguments) or call.arguments)
        for block in calls:
            if block.name == call.name:
                best = max(best, (block.call_id == call.call_id) + (jsontext.canonical(block.text) == arguments))
    text = "".join(step.reply.text.split())
    texts = "".join("".join(block.text.split()) for block in spoken[-8:] if block.kind is Kind.TEXT)
    return best + bool(text and text in texts)
