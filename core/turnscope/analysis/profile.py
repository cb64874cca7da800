"""How each step's context divides among the five parts: the numbers behind the context map."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from turnscope.analysis.tokens import estimate_block, expected_total, scaled
from turnscope.protocols import protocol_of
from turnscope.protocols.base import Protocol
from turnscope.store import Store
from turnscope.store.bodies import BodyFold
from turnscope.trajectory.blocks import Part
from turnscope.trajectory.steps import Step

Shares = tuple[int, ...]
"""Tokens for each part, in the order of `Part`."""


@dataclass(frozen=True, slots=True)
class Bar:
    parts: Shares
    is_reported: bool
    """Whether the total is the provider's. The split is always an estimate."""

    @property
    def total(self) -> int:
        return sum(self.parts)


class Profiler:
    """Costs time in proportion to a run's distinct content, not to all that it re-sent. For one thread."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._folds: dict[Protocol, BodyFold[Shares]] = {}

    def bars(self, steps: Sequence[Step]) -> list[Bar]:
        bars = []
        earlier_estimate, earlier_total = 0, None
        for step in steps:
            estimates = (0,) * len(Part) if step.request is None else self._fold(protocol_of(step.model))(step.request)
            total = step.usage.input or expected_total(sum(estimates), earlier_estimate, earlier_total)
            bars.append(Bar(tuple(scaled(estimates, total)), bool(step.usage.input)))
            earlier_estimate, earlier_total = sum(estimates), step.usage.input
        return bars

    def _fold(self, protocol: Protocol) -> BodyFold[Shares]:
        def of_piece(field: str | None, value: Any) -> Shares:
            blocks = protocol.item_blocks(field, 0, value) if field in protocol.content_fields else []
            return tuple(sum(estimate_block(block) for block in blocks if block.part is part) for part in Part)

        if protocol not in self._folds:
            self._folds[protocol] = BodyFold(
                self._store.content, of_piece, lambda shares: tuple(map(sum, zip(*shares, strict=True)))
            )
        return self._folds[protocol]
