"""The commands for a run's workspace."""

import sys

import click

from turnscope.api import files as api
from turnscope.cli.output import json_option, print_json, say, say_file
from turnscope.store import Store
from turnscope.trajectory.base import TurnscopeError
from turnscope.trajectory.text import counted
from turnscope.workspace import applying
from turnscope.workspace.diffs import diff_of

_REASONS = {"large": "too large", "secret": "may hold credentials", "git": "the repository"}


@click.command()
@click.argument("run")
@click.option("--step", type=int, metavar="N", help="Only what this step changed.")
@json_option
def files(run: str, step: int | None, as_json: bool) -> None:
    """Show how a run changed its workspace, and what its snapshots leave out."""
    report = api.files(run, step)
    if as_json:
        print_json(report.model_dump())
        return
    for change in report.changes:
        say_file(change.path, change.change, change.diff)
    if not report.changes:
        say("No file changed.")
    for path, reason in report.left_out.items():
        say(f"left out: {path} ({_REASONS.get(reason, reason)})", dim=True)


@click.command()
@click.argument("run")
@click.option("--step", type=int, metavar="N", help="Use the files as they were after this step.")
@click.option("--skip-conflicts", is_flag=True, help="Leave the files that hold later work, and apply the rest.")
@click.option("--yes", "-y", is_flag=True, help="Accept the preview.")
def apply(run: str, step: int | None, skip_conflicts: bool, yes: bool) -> None:
    """Make your own folder hold a run's files, after a preview."""
    with Store() as store:
        trajectory = store.trajectory(run)
        plan = applying.plan_apply(store, trajectory, step)
        for change in plan.changes:
            say_file(change.path, change.verb, diff_of(store, change), err=True)
        for path in plan.conflicts:
            say(f"{path}  holds later work", fg="red", err=True)
        if plan.changes and not yes and (skip_conflicts or not plan.conflicts):
            if not sys.stdin.isatty():
                raise TurnscopeError("Nothing was applied, as there is no terminal to ask in. Pass --yes.")
            click.confirm(f"Change {counted(len(plan.changes), 'file')}?", abort=True, err=True)
        applying.apply(store, trajectory, step, plan, skip_conflicts=skip_conflicts)
        say(f"Changed {counted(len(plan.changes), 'file')} in {plan.folder}.")
