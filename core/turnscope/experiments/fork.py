"""To fork at step N is to send request N again, with edits, and carry on."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

from turnscope.engine.launch import Options, carry_out
from turnscope.experiments.drift import as_of_now
from turnscope.practice import unmatched_edits
from turnscope.protocols import protocol_of
from turnscope.protocols.editing import apply_edits
from turnscope.store import Store
from turnscope.store.recorder import Recorder
from turnscope.store.runs import new_run_id
from turnscope.tools.toolbox import Toolbox
from turnscope.trajectory import jsontext
from turnscope.trajectory.base import TurnscopeError
from turnscope.trajectory.edits import AddMessage, AppliedEdit, ChangeModel, Edit, SetToolResult
from turnscope.trajectory.models import Model
from turnscope.trajectory.runs import Setup, Trajectory
from turnscope.trajectory.summaries import describe_edit


@dataclass(frozen=True)
class ForkPlan:
    """All that a fork will do, for a person to see before it starts."""

    parent: Trajectory
    step: int
    setup: Setup
    request: bytes
    unmatched: tuple[AppliedEdit, ...]
    """Edits that no rule of a practice model reads."""
    needs_consent: bool
    """The server was chosen by whoever recorded the run, not by this user."""

    @property
    def model(self) -> Model:
        return self.setup.agent.model

    @property
    def title(self) -> str:
        edits = self.setup.edits
        more = f" +{len(edits) - 1}" if len(edits) > 1 else ""
        return f"{self.step}: {describe_edit(edits[0], self.parent.steps) + more if edits else 'resampled'}"


def plan_fork(store: Store, parent: Trajectory, step: int, edits: Sequence[Edit] = ()) -> ForkPlan:
    """`step` may be one past the last: the request that the run would have sent next."""
    model, request = request_at(store, parent, step)
    _check_results_are_in(parent, step, edits)
    body = json.loads(request)
    edited = apply_edits(body, model, edits)
    previous = parent.steps[step - 2] if step > 1 else None
    is_follow_up = step > len(parent.steps) and previous is not None and not previous.calls
    if is_follow_up and not any(isinstance(edit, AddMessage) for edit in edits):
        raise TurnscopeError(
            f"Run {parent.run.id} ended with its answer at step {step - 1}, so step {step} needs a follow-up message."
        )

    current = as_of_now(parent.setup)
    notices = list(current.notices)
    if step > len(parent.steps) and previous and (unfinished := [c.name for c in previous.calls if not c.result]):
        notices.append(f"The model is told that these calls did not finish: {', '.join(unfinished)}.")

    setup = current.model_copy(
        update={
            "agent": current.agent.model_copy(update={"model": edited.model}),
            "edits": edited.applied,
            "notices": tuple(notices),
            "counted_from": _counted_from(parent, step),
        }
    )
    return ForkPlan(
        parent,
        step,
        setup,
        jsontext.encode(edited.body) if edits else request,
        unmatched_edits(edited.model, body, edited.applied),
        needs_consent=parent.run.source == "import" and not any(isinstance(edit, ChangeModel) for edit in edits),
    )


async def run_fork(store: Store, plan: ForkPlan, options: Options) -> str:
    run_id = new_run_id()
    shared = plan.parent.steps[plan.step - 2] if plan.step > 1 else None

    def opening(recorder: Recorder, _: Toolbox) -> None:
        parent = plan.parent.run.id
        store.runs.create(run_id, plan.title, plan.setup, parent=parent, fork_step=plan.step, control=options.control)
        recorder.request(shared, plan.model, plan.request, plan.setup.edits)

    return await carry_out(store, run_id, plan.setup.agent, opening, options)


def request_at(store: Store, trajectory: Trajectory, step: int) -> tuple[Model, bytes]:
    """A step's model and request. One past the last step, they are what would be sent next."""
    if step != len(trajectory.steps) + 1 or not trajectory.has_next_request:
        found = trajectory.step(step)
        return found.model, store.request(found)
    last = trajectory.steps[-1]
    assert last.reply is not None
    body = protocol_of(last.model).next_request(json.loads(store.request(last)), last.reply, last.calls)
    return last.model, jsontext.encode(body)


def _counted_from(parent: Trajectory, step: int) -> int:
    """A branch has what was left of its parent's allowance. Each answer, or a spent limit, renews it."""
    answers = [earlier.number for earlier in parent.steps[: step - 1] if not earlier.calls]
    start = max([0, *answers, *([parent.setup.counted_from] if parent.setup.counted_from < step else [])])
    return start if step - start <= parent.setup.agent.limits.steps else step - 1


def _check_results_are_in(parent: Trajectory, step: int, edits: Sequence[Edit]) -> None:
    """Forking at the step that made a call, instead of the next, is the commonest slip."""
    for edit in edits:
        if isinstance(edit, SetToolResult):
            made = [s.number for s in parent.steps if any(call.call_id == edit.call_id for call in s.calls)]
            if made and made[0] >= step:
                raise TurnscopeError(
                    f"Call {edit.call_id} was made at step {made[0]}, so its result is first seen in "
                    f"request {made[0] + 1}. Fork at step {made[0] + 1} or later."
                )
