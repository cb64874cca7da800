"""The `turnscope` entry point: core's commands plus `open`, which alone loads Qt."""

import os
import sys
from pathlib import Path

import click

from turnscope.cli import commands
from turnscope.store import Store
from turnscope.trajectory.base import TurnscopeError
from turnscope_gui.platform_help import missing_library, no_display


@click.command("open")
@click.argument("run", required=False)
@click.option("--step", type=int, metavar="N", help="Select this step.")
@click.option("--screenshot", type=click.Path(dir_okay=False, path_type=Path), metavar="PNG", help="Save it and exit.")
def open_window(run: str | None = None, step: int | None = None, screenshot: Path | None = None) -> None:
    """Open the window, on a run or with an agent file ready to run."""
    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
        raise TurnscopeError(no_display("neither DISPLAY nor WAYLAND_DISPLAY is set"))
    try:
        from turnscope_gui.app import Opening, run_app
    except ImportError as error:
        if "shared object" not in str(error):
            raise
        raise TurnscopeError(missing_library(str(error))) from error

    with Store() as store:
        agent_file = None
        if run is not None and Path(run).is_file():
            agent_file, run = Path(run).absolute(), None
        elif step is not None and run is None and store.runs.count():
            run = "last"
        if run is not None:
            trajectory = store.trajectory(run)
            run = trajectory.run.id
            if step is not None:
                trajectory.step(step)
        run_app(store, Opening(run, step, agent_file), screenshot)


@click.pass_context
def _open_by_default(context: click.Context) -> None:
    if context.invoked_subcommand is None:
        context.invoke(open_window)


def main() -> None:
    group = commands(invoke_without_command=True, callback=_open_by_default)
    group.add_command(open_window)
    group(prog_name="turnscope")
