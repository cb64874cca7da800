"""The turns that a lane has lost and not got back."""

from collections.abc import Sequence
from itertools import pairwise

from turnscope.analysis.departures import Ghost, departure
from turnscope.analysis.outlines import Outlines
from turnscope.analysis.shifts import shift_between
from turnscope.store import Store
from turnscope.trajectory.blocks import Block
from turnscope.trajectory.steps import Step

_MOST_KEPT = 20_000


class GhostReader:
    """Compares each pair of neighbouring requests once. For use on one thread."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._forget()

    def _forget(self) -> None:
        self._outlines = Outlines(self._store)
        self._known: dict[tuple[int, int | None, int | None], tuple[Ghost, ...]] = {}

    def still_out(self, lane: Sequence[Step], blocks: Sequence[Block]) -> tuple[Ghost, ...]:
        """Oldest first. `blocks` are those of the request that the lane has come to."""
        if len(self._known) > _MOST_KEPT + len(lane):
            self._forget()
        recorded = [step for step in lane if step.context]
        ghosts = {ghost.said: ghost for pair in pairwise(recorded) for ghost in self._between(*pair)}
        present = {(block.kind, block.text) for block in blocks} if ghosts else set()
        return tuple(ghost for said, ghost in ghosts.items() if not said <= present)

    def _between(self, before: Step, step: Step) -> tuple[Ghost, ...]:
        key = (step.id, before.context, step.context)
        if key not in self._known:
            shift = shift_between(self._outlines.of(before), self._outlines.of(step))
            self._known[key] = departure(before, step, shift).ghosts
        return self._known[key]
