"""A run's workspace."""

from turnscope.api.common import RunRef, name_of
from turnscope.reports.runs import FilesReport
from turnscope.store import Store
from turnscope.trajectory.base import TurnscopeError
from turnscope.workspace import applying


def files(run: RunRef, step: int | None = None) -> FilesReport:
    """How the workspace changed in a step, or over the whole run."""
    with Store() as store:
        trajectory = store.trajectory(name_of(run))
        after = applying.files_after(trajectory, step)
        return FilesReport.between(store, trajectory.step(step or 1).files, after)


def apply(run: RunRef, step: int | None = None, *, skip_conflicts: bool = False) -> list[str]:
    """Make the user's folder hold the run's files, as after a step or at its end. Returns the paths changed."""
    with Store() as store:
        trajectory = store.trajectory(name_of(run))
        if trajectory.run.is_imported:
            raise TurnscopeError(
                "An imported run names its own folder, so apply it with the command, which asks first."
            )
        plan = applying.plan_apply(store, trajectory, step)
        applying.apply(store, trajectory, step, plan, skip_conflicts=skip_conflicts)
        return [change.path for change in plan.changes]
