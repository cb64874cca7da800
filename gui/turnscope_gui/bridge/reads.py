"""What the views need from core, gathered on the reading thread."""

from collections.abc import Sequence
from dataclasses import dataclass

from turnscope.analysis.changes import Changes
from turnscope.analysis.compare import Comparison, compare
from turnscope.analysis.context import Context, ContextReader
from turnscope.analysis.diffs import Span, word_diff
from turnscope.analysis.profile import Profiler
from turnscope.analysis.readable import readable
from turnscope.experiments.fork import request_at
from turnscope.practice import PRACTICE_MODELS
from turnscope.store import Store
from turnscope.trajectory.runs import Trajectory


@dataclass(frozen=True)
class StepView:
    trajectory: Trajectory
    context: Context
    following: Context | None
    """The next request, in which this step's results are first seen."""
    rules: Sequence[str]
    """A practice model's; empty for a real one."""
    rule_used: int | None


@dataclass(frozen=True)
class RawBody:
    body: bytes
    text: str


class Reads:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.profiler = Profiler(store)
        self._contexts = ContextReader(store)

    def step(self, trajectory: Trajectory, number: int) -> StepView:
        context = self._contexts.context(trajectory, number)
        step = trajectory.steps[min(number, len(trajectory.steps)) - 1]
        has_following = step.calls and number < len(trajectory.steps) + trajectory.has_next_request
        following = self._contexts.context(trajectory, number + 1) if has_following else None
        practice = PRACTICE_MODELS.get(step.model.name) if step.model.is_practice else None
        rules = [rule.description for rule in practice.rules] if practice else []
        used = practice.rule_for([seen.block for seen in context.blocks]) if practice else None
        return StepView(trajectory, context, following, rules, used)

    def raw(self, trajectory: Trajectory, number: int, *, response: bool, formatted: bool) -> RawBody:
        if not response:
            body = request_at(self.store, trajectory, number)[1]
        else:
            body = (number <= len(trajectory.steps) and self.store.steps.response(trajectory.step(number))) or b""
        text = body.decode(errors="backslashreplace")
        return RawBody(body, readable(text, limit=len(text)) if formatted else text)

    def comparison(self, left: str, right: str) -> tuple[Comparison, list[list[Span]]]:
        found = compare(self._contexts, self.store.trajectory(left), self.store.trajectory(right))
        return found, block_diffs(found.inputs)


def block_diffs(changes: Changes) -> list[list[Span]]:
    return [
        word_diff(*(readable(block.text) if block else "" for block in (change.before, change.after)))
        for change in changes.blocks
    ]
