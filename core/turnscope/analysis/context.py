"""What the model saw at a step, derived from the stored request."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain
from typing import Any

from turnscope.analysis.changes import Changes, changes_between
from turnscope.analysis.departures import Ghost
from turnscope.analysis.ghosts import GhostReader
from turnscope.analysis.history import edited_blocks
from turnscope.analysis.tokens import Estimator, estimator_for, expected_total, scaled, unrecorded
from turnscope.protocols import protocol_of
from turnscope.protocols.base import Protocol
from turnscope.protocols.following import following_request
from turnscope.store import Store
from turnscope.store.bodies import BodyFold
from turnscope.trajectory import jsontext
from turnscope.trajectory.base import Json
from turnscope.trajectory.blocks import Block, Kind, Part
from turnscope.trajectory.edits import PutBack
from turnscope.trajectory.runs import Trajectory
from turnscope.trajectory.steps import Step

_MOST_KEPT = 60_000
_NEIGHBOURS = 6  # Showing a step reads the requests on both sides of it too.


@dataclass(frozen=True, slots=True)
class SeenBlock:
    block: Block
    tokens: int
    """An estimate."""
    is_new: bool
    tool: str | None
    """The tool that it defines, calls or answers for."""
    before_edit: str | None
    """Its text before an edit in this run's past; empty if an edit added it."""


@dataclass(frozen=True)
class Context:
    step: int
    blocks: tuple[SeenBlock, ...]
    settings: Json
    """The request's other fields."""
    is_scaled: bool
    """Whether the blocks' tokens add up to a total that the provider reported."""
    changes: Changes
    follows: int | None
    """The step before it in its lane, which `changes` and `is_new` are measured from."""
    gone: tuple[Ghost, ...]
    """The turns that were dropped from the context and are still out of it, oldest first."""
    estimate: int
    """The blocks' tokens before scaling."""
    unrecorded: int
    """Tokens that the server counted for parts that the log does not hold."""

    @cached_property
    def ghosts(self) -> tuple[tuple[Block, ...], ...]:
        return tuple(ghost.blocks for ghost in self.gone)

    @property
    def tokens(self) -> int:
        return sum(seen.tokens for seen in self.blocks) + self.unrecorded

    @property
    def may_be_truncated(self) -> bool:
        return self.is_scaled and is_undercounted(self.estimate, self.tokens)


def is_undercounted(estimate: int, reported: int) -> bool:
    """Some servers drop what does not fit without saying so. No tokenizer is this far from the estimate."""
    return estimate > 1500 and reported < estimate * 0.45


class _Piece:
    """One element of a request, with its blocks for the last position that it was seen at."""

    __slots__ = ("blocks", "estimates", "field", "index", "read_by", "value")

    def __init__(self, field: str | None, value: Any) -> None:
        self.field, self.value, self.index = field, value, -1
        self.blocks: list[Block] = []
        self.estimates: list[int] = []
        self.read_by: tuple[Protocol, Estimator] | None = None


@dataclass(frozen=True)
class Request:
    blocks: list[Block]
    """In the order in which models read them: system prompt, tools, conversation."""
    estimates: list[int]
    settings: Json


class ContextReader:
    """Parses each distinct message once, however many requests repeat it. For use on one thread."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._recent = lru_cache(_NEIGHBOURS)(self._stored)
        self._ghosts = GhostReader(store)
        self._forget()

    def _forget(self) -> None:
        self._pieces_read = 0
        self._pieces = BodyFold[list[_Piece]](self._store.content, self._piece, lambda parts: list(chain(*parts)))

    def _piece(self, field: str | None, value: Any) -> list[_Piece]:
        self._pieces_read += 1
        return [_Piece(field, value)]

    def context(self, trajectory: Trajectory, number: int) -> Context:
        """`number` may be one past the last step, for the request that would be sent next."""
        request = self.request_at(trajectory, number)
        before, lane = trajectory.before(number), trajectory.lane_before(number)
        earlier = self.request_at(trajectory, before.number) if before else Request([], [], request.settings)
        changes = changes_between(earlier.blocks, request.blocks, earlier.settings, request.settings)
        new = {change.after.id for change in changes.blocks if change.after}
        total = None if number > len(trajectory.steps) else trajectory.step(number).usage.input
        earlier_total = before.usage.input if before else None
        due = total or expected_total(sum(request.estimates), sum(earlier.estimates), earlier_total)
        rest = unrecorded(lane[-1].lacks_parts, sum(request.estimates), due)
        shares = scaled(request.estimates, due and due - rest)
        edited = edited_blocks(lane)

        names: dict[str | None, str | None] = {}
        seen = []
        for block, tokens in zip(request.blocks, shares, strict=True):
            if block.kind is Kind.CALL:
                names[block.call_id] = block.name
            tool = names.get(block.call_id) if block.kind is Kind.RESULT else block.name
            seen.append(SeenBlock(block, tokens, block.id in new, tool, edited.get(block.key) if edited else None))
        follows = before.number if before else None
        return Context(
            number,
            tuple(seen),
            request.settings,
            bool(total),
            changes,
            follows,
            self._ghosts.still_out(lane, request.blocks),
            sum(request.estimates),
            rest,
        )

    def request_at(self, trajectory: Trajectory, number: int) -> Request:
        if number == len(trajectory.steps) + 1 and trajectory.has_next_request and (tip := trajectory.tip):
            return self._next_request(tip, self.request_at(trajectory, tip.number))
        step = trajectory.step(number)
        if step.context is None:
            return Request([], [], {})
        return self._recent(step.context, protocol_of(step.model), estimator_for(step.model))

    def _stored(self, request: int, protocol: Protocol, estimate: Estimator) -> Request:
        if self._pieces_read > _MOST_KEPT:
            self._forget()
        pieces = self._pieces(request, keep_root=False)
        counts: Counter[str] = Counter()
        fields = _fields(pieces, protocol)
        found = [(block, estimate(block)) for block in protocol.blocks(fields)]
        for piece in pieces:
            if piece.field in protocol.content_fields:
                if piece.read_by != (protocol, estimate):
                    piece.read_by, piece.index, piece.estimates = (protocol, estimate), -1, []
                if piece.index != counts[piece.field]:
                    piece.index = counts[piece.field]
                    piece.blocks = protocol.item_blocks(piece.field, piece.index, piece.value)
                    piece.estimates = piece.estimates or list(map(estimate, piece.blocks))
                counts[piece.field] += 1
                found += zip(piece.blocks, piece.estimates, strict=True)
        order = (*protocol.system_fields, "tools", protocol.history_field)
        found.sort(key=lambda pair: order.index(pair[0].id.partition("/")[0]))
        return _in_reading_order(found, {k: v for k, v in fields.items() if k not in protocol.content_fields})

    def _next_request(self, last: Step, earlier: Request) -> Request:
        protocol, estimate = protocol_of(last.model), estimator_for(last.model)
        body = following_request(json.loads(self._store.whole_request(last)), last)
        known = dict(zip(earlier.blocks, earlier.estimates, strict=True))
        found = [(block, known.get(block) or estimate(block)) for block in protocol.blocks(body)]
        return _in_reading_order(found, {k: v for k, v in body.items() if k not in protocol.content_fields})


def _fields(pieces: Sequence[_Piece], protocol: Protocol) -> Json:
    """The request with its arrays of content left empty."""
    body = jsontext.parse_object(b"".join(piece.value for piece in pieces if piece.field is None)) or {}
    for piece in pieces:
        if piece.field is not None and piece.field not in protocol.content_fields:
            body[piece.field].append(piece.value)
    return body


def _in_reading_order(found: list[tuple[Block, int]], settings: Json) -> Request:
    tools = [pair for pair in found if pair[0].part is Part.TOOLS]
    rest = [pair for pair in found if pair[0].part is not Part.TOOLS]
    opening = next((at for at, (block, _) in enumerate(rest) if block.part is not Part.SYSTEM), len(rest))
    ordered = rest[:opening] + tools + rest[opening:]
    return Request([block for block, _ in ordered], [estimate for _, estimate in ordered], settings)


def place_of_ghosts(context: Context) -> Block | None:
    """The block after which the oldest turns stood: the last before the model first speaks."""
    blocks = [seen.block for seen in context.blocks]
    first_reply = next((at for at, block in enumerate(blocks) if block.part is Part.MODEL), len(blocks))
    return blocks[first_reply - 1] if first_reply else None


def putting_back(context: Context, ghost: Ghost) -> tuple[PutBack, Block | None]:
    """The edit, and the block that the turn would follow."""
    blocks, after = [seen.block for seen in context.blocks], place_of_ghosts(context)
    if ghost.blocks[0].kind is Kind.SYSTEM:
        after = next((block for block in reversed(blocks) if block.part is Part.TOOLS), after)
    elif ghost.stood_after:
        later = blocks[blocks.index(after) + 1 :] if after else blocks
        after = next((block for block in later if block.key == ghost.stood_after.key), after)
    return PutBack(blocks=ghost.blocks, after=after.id if after else None), after
