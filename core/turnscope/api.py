"""The commands as functions. Each opens the store under TURNSCOPE_HOME and blocks until it is done."""

import asyncio
import subprocess
import sys
from collections.abc import Coroutine, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, Literal, TypeVar, get_args

from turnscope import paths
from turnscope.analysis.compare import compare
from turnscope.analysis.context import ContextReader
from turnscope.approvals.terminal import terminal_prompter
from turnscope.approver import Approver, Decision, as_recorded, prompter_for
from turnscope.engine.launch import Options
from turnscope.experiments.branch import run_fork
from turnscope.experiments.fork import plan_decision_fork, plan_fork
from turnscope.experiments.record import record as record_command
from turnscope.experiments.resume import resume_run
from turnscope.experiments.shorthand import find_call, shorthand_edits
from turnscope.experiments.start import run_agent
from turnscope.formats.agent_file import load_agent
from turnscope.formats.agent_library import find_agent
from turnscope.formats.exporting import export_run
from turnscope.experiments.lent import lend_tools
from turnscope.formats.logs.importing import import_paths
from turnscope.proxy.launch import Audience
from turnscope.reports import BlockReport, DiffReport, FilesReport, ImportReport, RunReport, RunSummary
from turnscope.store import Store
from turnscope.trajectory.base import TurnscopeError
from turnscope.trajectory.edits import Edit
from turnscope.trajectory.programs import ForkMode
from turnscope.workspace import applying

T = TypeVar("T")
Approve = Literal["ask", "all", "none"] | Approver
RunRef = str | RunSummary
"""An id, a unique prefix of one, "last", or a run that another function returned."""


def run(agent: str | Path, task: str | None = None, *, approve: Approve = "ask") -> RunReport:
    """Run an agent file, or a bundled agent by name. A run that fails is returned, not raised."""
    path = find_agent(agent)
    loaded, options = load_agent(path), _options(approve)
    with Store() as store:
        return _finished(store, run_agent(store, loaded, task, paths.portable(path), options))


def record(
    command: Sequence[str],
    *,
    workspace: str | Path | None = None,
    approve: Approve | None = None,
    rules: str | Path | None = None,
) -> RunReport:
    """Run any agent's command behind the proxy. Its output is in the report, and is not printed."""
    if isinstance(command, str) or not command:
        raise TurnscopeError('Give the command as a list of words, such as ["python", "agent.py"].')
    options, words = _options(approve), list(map(str, command))

    async def recorded(store: Store) -> str:
        audience = Audience(prompter=options.prompter)
        return (
            await record_command(store, words, audience, workspace=workspace, approve=options.approve, rules=rules)
        )[0]

    with Store() as store:
        return _finished(store, recorded(store))


def resume(
    run: RunRef,
    *,
    approve: Approve = "ask",
    steps: int | None = None,
    tokens: int | None = None,
    cost: float | None = None,
    seconds: float | None = None,
) -> RunReport:
    """Continue a stopped, failed or interrupted run: with higher limits, or with none given, a new allowance."""
    options, limits = _options(approve), {"steps": steps, "tokens": tokens, "cost": cost, "seconds": seconds}
    with Store() as store:
        return _finished(store, resume_run(store, _name(run), options, limits))


def fork(
    run: RunRef,
    step: int,
    *,
    tool_results: Mapping[str, Any] | None = None,
    system: str | None = None,
    message: str | None = None,
    model: str | None = None,
    base_url: str | None = None,
    protocol: str | None = None,
    api_key_env: str | None = None,
    settings: Mapping[str, Any] | None = None,
    edits: Sequence[Edit] = (),
    mode: ForkMode | None = None,
    agent: str | Path | None = None,
    approve: Approve | None = None,
) -> RunReport:
    """Send a step's request again with edits, and carry on in a new run. No edit resamples.

    A recorded command is launched again only with `mode="relaunch"`, since its earlier tool calls then run again.
    """
    if mode not in (None, *get_args(ForkMode)):
        raise TurnscopeError(f"mode must be one of {', '.join(get_args(ForkMode))}, not {mode!r}.")
    options = _options(approve)
    with Store() as store:
        parent = store.trajectory(_name(run))
        common = shorthand_edits(
            parent,
            step,
            tool_results=tool_results,
            system=system,
            message=message,
            model=model,
            base_url=base_url,
            protocol=protocol,
            api_key_env=api_key_env,
            settings=settings,
        )
        plan = plan_fork(store, parent, step, [*edits, *common], mode, _blocking(lend_tools(find_agent(agent))) if agent else None)
        if plan.mode == "relaunch" and mode is None:
            raise TurnscopeError(
                f"Forking run {parent.run.id} launches its command again, and repeats its earlier tool calls. "
                'Pass mode="relaunch" to accept that, or mode="engine" or "next" to run none.'
            )
        if plan.needs_consent:
            raise TurnscopeError(f"Run {parent.run.id} was recorded elsewhere. Pass base_url to choose a server.")
        return _finished(store, run_fork(store, plan, options))


def fork_call(run: RunRef, step: int, call_id: str, decision: Decision, *, approve: Approve = "ask") -> RunReport:
    """Decide one of a step's calls differently, and carry on in a new run."""
    options = _options(approve)
    with Store() as store:
        parent = store.trajectory(_name(run))
        plan = plan_decision_fork(parent, step, find_call(parent, step, call_id), as_recorded(decision))
        return _finished(store, run_fork(store, plan, options))


def files(run: RunRef, step: int | None = None) -> FilesReport:
    """How the workspace changed in a step, or over the whole run."""
    with Store() as store:
        trajectory = store.trajectory(_name(run))
        after = applying.files_after(trajectory, step)
        return FilesReport.between(store, trajectory.step(step or 1).files, after)


def apply(run: RunRef, step: int | None = None, *, skip_conflicts: bool = False) -> list[str]:
    """Make the user's folder hold the run's files, as after a step or at its end. Returns the paths changed."""
    with Store() as store:
        trajectory = store.trajectory(_name(run))
        if trajectory.run.is_imported:
            raise TurnscopeError("An imported run names its own folder, so apply it with the command, which asks first.")
        plan = applying.plan_apply(store, trajectory, step)
        applying.apply(store, trajectory, step, plan, skip_conflicts=skip_conflicts)
        return [change.path for change in plan.changes]


def import_logs(*files: str | Path) -> ImportReport:
    """Import other tools' logs, from files or folders. One that is already in the store is found, not repeated."""
    if not files:
        raise TurnscopeError("Name a file or a folder to import.")
    with Store() as store:
        return ImportReport(**vars(import_paths(store, [paths.resolved(str(each), Path.cwd()) for each in files])))


def export(run: RunRef, format: str = "turnscope", *, step: int | None = None, mask: bool = True) -> bytes:
    """A run and its branches as a file's content, or with "curl" and "messages" one step."""
    with Store() as store:
        return export_run(store, _name(run), format, step, mask=mask).data


def runs() -> list[RunSummary]:
    """Every run, newest first."""
    with Store() as store:
        store.runs.mark_interrupted()
        return [RunSummary.of(found) for found in store.runs.newest_first()]


def show(run: RunRef) -> RunReport:
    """A run with all its steps, those shared with its parent included."""
    with Store() as store:
        return RunReport.of_trajectory(store.trajectory(_name(run)))


def blocks(run: RunRef, step: int) -> list[BlockReport]:
    """What the model saw at a step, with the ids that edits use."""
    with Store() as store:
        return BlockReport.all_of(ContextReader(store).context(store.trajectory(_name(run)), step))


def request(run: RunRef, step: int) -> bytes:
    """The exact body that was sent at a step."""
    with Store() as store:
        return store.request(store.trajectory(_name(run)).step(step))


def diff(left: RunRef, right: RunRef) -> DiffReport:
    """Compare two runs."""
    with Store() as store:
        both = store.trajectory(_name(left)), store.trajectory(_name(right))
        return DiffReport.of(store, compare(ContextReader(store), *both))


def open(run: RunRef | None = None, *, step: int | None = None, screenshot: str | Path | None = None) -> None:
    """Show the window, in a process of its own, until it is closed or the screenshot is saved."""
    command = [sys.executable, "-P", "-m", "turnscope_gui", "open"]
    command += [] if step is None else [f"--step={step}"]
    command += [] if screenshot is None else [f"--screenshot={screenshot}"]
    command += [] if run is None else ["--", _name(run)]
    ended = subprocess.run(command, stderr=subprocess.PIPE, text=True, errors="replace", check=False)
    if ended.returncode:
        raise TurnscopeError(ended.stderr.strip().removeprefix("Error: "))


def _name(run: RunRef) -> str:
    return run if isinstance(run, str) else run.id


def _options(approve: Approve | None) -> Options:
    if callable(approve):
        return Options(approve="ask", prompter=prompter_for(approve))
    if approve not in (None, "ask", "all", "none"):
        raise TurnscopeError(f'approve must be "ask", "all", "none" or a function, not {approve!r}.')
    return Options(approve=approve, prompter=terminal_prompter())


def _finished(store: Store, running: Coroutine[Any, Any, str]) -> RunReport:
    return RunReport.of_trajectory(store.trajectory(_blocking(running)))


def _blocking(work: Coroutine[Any, Any, T]) -> T:
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        in_loop = False
    else:
        in_loop = True
    if not in_loop:
        return asyncio.run(work)
    with ThreadPoolExecutor(1) as pool:  # As in a notebook, whose own loop cannot be entered again.
        return pool.submit(asyncio.run, work).result()
