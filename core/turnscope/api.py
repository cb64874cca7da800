"""The commands as functions. Each opens the store under TURNSCOPE_HOME and blocks until it is done."""

import asyncio
import subprocess
import sys
from collections.abc import Coroutine, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, Literal

from turnscope import paths
from turnscope.analysis.compare import compare
from turnscope.analysis.context import ContextReader
from turnscope.approvals.terminal import terminal_prompter
from turnscope.approver import Approver, prompter_for
from turnscope.engine.launch import Options, run_agent
from turnscope.experiments.fork import plan_fork, run_fork
from turnscope.experiments.resume import resume_run
from turnscope.experiments.shorthand import shorthand_edits
from turnscope.formats.agent_file import load_agent
from turnscope.formats.agent_library import find_agent
from turnscope.reports import BlockReport, DiffReport, RunReport, RunSummary
from turnscope.store import Store
from turnscope.trajectory.base import TurnscopeError
from turnscope.trajectory.edits import Edit

Approve = Literal["ask", "all", "none"] | Approver
RunRef = str | RunSummary
"""An id, a unique prefix of one, "last", or a run that another function returned."""


def run(agent: str | Path, task: str | None = None, *, approve: Approve = "ask") -> RunReport:
    """Run an agent file, or a bundled agent by name. A run that fails is returned, not raised."""
    path = find_agent(agent)
    loaded, options = load_agent(path), _options(approve)
    with Store() as store:
        return _finished(store, run_agent(store, loaded, task, paths.portable(path), options))


def resume(run: RunRef, *, approve: Approve = "ask") -> RunReport:
    """Continue a stopped, failed or interrupted run."""
    options = _options(approve)
    with Store() as store:
        return _finished(store, resume_run(store, _name(run), options))


def fork(
    run: RunRef,
    step: int,
    *,
    tool_results: Mapping[str, Any] | None = None,
    system: str | None = None,
    message: str | None = None,
    model: str | None = None,
    base_url: str | None = None,
    api_key_env: str | None = None,
    settings: Mapping[str, Any] | None = None,
    edits: Sequence[Edit] = (),
    approve: Approve = "ask",
) -> RunReport:
    """Send a step's request again with edits, and carry on in a new run. No edit resamples."""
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
            api_key_env=api_key_env,
            settings=settings,
        )
        plan = plan_fork(store, parent, step, [*edits, *common])
        if plan.needs_consent:
            raise TurnscopeError(f"Run {parent.run.id} was recorded elsewhere. Pass base_url to choose a server.")
        return _finished(store, run_fork(store, plan, options))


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
        return DiffReport.of(compare(ContextReader(store), *both))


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


def _options(approve: Approve) -> Options:
    if callable(approve):
        return Options(prompter=prompter_for(approve))
    if approve not in ("ask", "all", "none"):
        raise TurnscopeError(f'approve must be "ask", "all", "none" or a function, not {approve!r}.')
    return Options(approve=approve, prompter=terminal_prompter())


def _finished(store: Store, running: Coroutine[Any, Any, str]) -> RunReport:
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        in_loop = False
    else:
        in_loop = True
    if in_loop:  # As in a notebook, whose own loop cannot be entered again.
        with ThreadPoolExecutor(1) as pool:
            run_id = pool.submit(asyncio.run, running).result()
    else:
        run_id = asyncio.run(running)
    return RunReport.of_trajectory(store.trajectory(run_id))
