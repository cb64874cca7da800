"""Carrying on in the same run. No call that has a result runs again."""

from turnscope.engine.launch import Options, carry_out
from turnscope.experiments.drift import as_of_now
from turnscope.store import Store
from turnscope.store.recorder import Recorder
from turnscope.tools.toolbox import Toolbox
from turnscope.trajectory.base import TurnscopeError


async def resume_run(store: Store, name: str, options: Options) -> str:
    found = store.trajectory(name)
    run = found.run
    if not run.can_resume:
        advice = "It is still going." if run.is_live else "Fork it, or give it a follow-up message."
        what = "was recorded elsewhere" if run.source == "import" else f"is {run.status}"
        raise TurnscopeError(f"Run {run.id} {what}, so it cannot be resumed. {advice}")
    setup = as_of_now(found.setup)
    changes: dict[str, object] = {"notices": tuple(dict.fromkeys(found.setup.notices + setup.notices))}
    if run.stop_reason in ("steps", "repetition"):
        changes["counted_from"] = len(found.steps)

    def opening(recorder: Recorder, _: Toolbox) -> None:
        if store.runs.get(run.id).revision != run.revision:
            raise TurnscopeError(f"Run {run.id} has just been changed from elsewhere. Try again.")
        recorder.take_over(found.steps[-1])
        store.approvals.withdraw(run.id)
        store.runs.reopen(run.id, setup.model_copy(update=changes), options.control)

    return await carry_out(store, run.id, setup.agent, opening, options)
