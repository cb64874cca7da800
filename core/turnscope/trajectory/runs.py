"""A run is one trajectory."""

from collections.abc import Sequence
from typing import Literal

from turnscope.trajectory.agent import Agent
from turnscope.trajectory.base import Frozen, TurnscopeError
from turnscope.trajectory.edits import AppliedEdit
from turnscope.trajectory.steps import Step

Status = Literal["running", "waiting", "finished", "stopped", "failed", "interrupted"]
StopReason = Literal["answer", "steps", "repetition", "error", "cancelled"]
Source = Literal["engine", "import"]
Verdict = Literal["pass", "fail"]
Control = Literal["go", "pause", "step", "cancel"]
Waiting = Literal["approval", "pause"]


class Run(Frozen):
    """What a list of runs shows. The rest is in `Setup` and the steps."""

    id: str
    parent: str | None
    """The nearest ancestor that still exists."""
    fork_step: int | None
    source: Source
    title: str
    note: str
    verdict: Verdict | None
    status: Status
    waiting_for: Waiting | None
    stop_reason: StopReason | None
    error: str | None
    control: Control
    """What a person last asked of the run."""
    model_name: str
    is_practice: bool
    step_count: int
    created_at: float
    revision: int
    """Grows with every change to the run or its steps."""

    @property
    def is_live(self) -> bool:
        return self.status in ("running", "waiting")

    @property
    def can_resume(self) -> bool:
        return self.status in ("stopped", "failed", "interrupted") and self.source == "engine"


class Setup(Frozen):
    """What a run was started with."""

    agent: Agent
    """Resolved: its paths no longer depend on the agent file."""
    agent_file: str | None = None
    task: str
    tools_hash: str | None = None
    edits: tuple[AppliedEdit, ...] = ()
    notices: tuple[str, ...] = ()
    """Ways in which a branch differs from its parent that nobody asked for."""
    counted_from: int = 0
    """Limits count the steps after this one, so that a follow-up gets a full allowance."""


class Trajectory(Frozen):
    """A run with all its steps, the shared ones included."""

    run: Run
    setup: Setup
    steps: tuple[Step, ...]
    draft: str = ""
    """The part of the current reply that has streamed in so far."""

    def step(self, number: int) -> Step:
        if not 1 <= number <= len(self.steps):
            have = f"its steps are 1 to {len(self.steps)}" if self.steps else "it has no steps"
            raise TurnscopeError(f"Run {self.run.id} has no step {number}: {have}.")
        return self.steps[number - 1]

    @property
    def answer(self) -> str | None:
        reply = self.steps[-1].reply if self.steps and self.run.stop_reason == "answer" else None
        return reply.text if reply else None

    @property
    def has_next_request(self) -> bool:
        """Whether a request after the last step can be built yet."""
        if not self.steps or self.steps[-1].reply is None:
            return False
        return self.steps[-1].is_complete or not self.run.is_live


class Totals(Frozen):
    """Sums over the steps that got a reply. One unknown term makes its sum unknown."""

    steps: int
    tool_calls: int
    input: int | None
    output: int | None
    cost: float | None
    seconds: float

    @classmethod
    def of(cls, steps: Sequence[Step]) -> "Totals":
        replied = [step for step in steps if step.reply]

        def total(terms: Sequence[float | None]) -> float | None:
            known = [term for term in terms if term is not None]
            return sum(known) if known and len(known) == len(terms) else None

        return cls(
            steps=len(steps),
            tool_calls=sum(len(step.calls) for step in steps),
            input=total([step.usage.input for step in replied]),
            output=total([step.usage.output for step in replied]),
            cost=total([step.cost for step in replied]),
            seconds=sum(step.seconds or 0 for step in replied),
        )
