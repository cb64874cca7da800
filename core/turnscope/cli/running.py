"""The commands that make a run."""

import asyncio
import sys
from collections.abc import Callable
from typing import Any, TypeVar, get_args

import click

from turnscope import paths
from turnscope.approvals.gate import Mode
from turnscope.cli.output import json_option, say
from turnscope.cli.progress import follow
from turnscope.experiments.branch import effects, run_fork
from turnscope.experiments.fork import ForkPlan, plan_decision_fork, plan_fork
from turnscope.experiments.lent import lend_tools
from turnscope.experiments.relaunch import calls_to_repeat
from turnscope.experiments.resume import resume_run, resumed_setup
from turnscope.experiments.shorthand import ablation_edits, find_call, shorthand_edits
from turnscope.experiments.start import run_agent
from turnscope.formats.agent_file import load_agent
from turnscope.formats.agent_library import find_agent
from turnscope.formats.logs.building import UNKNOWN_SERVER
from turnscope.store import Store
from turnscope.trajectory import jsontext
from turnscope.trajectory.approvals import Decision
from turnscope.trajectory.base import TurnscopeError
from turnscope.trajectory.edits import RemoveBlock, ReplaceText
from turnscope.trajectory.models import ProtocolName
from turnscope.trajectory.programs import ForkMode
from turnscope.trajectory.summaries import describe_edit

Command = TypeVar("Command", bound=Callable[..., None])
_MOST_LISTED = 20

approve_option = click.option(
    "--approve",
    type=click.Choice(["ask", "all", "none"]),
    help="How to answer calls whose permission is 'ask'. By default: ask, or as a command was recorded.",
)


def _pairs(_: click.Context, option: click.Parameter, values: tuple[str, ...]) -> dict[str, str]:
    for value in values:
        if "=" not in value:
            raise TurnscopeError(f"{option.opts[0]} takes {option.metavar}, and {value!r} has no '='.")
    return dict(value.split("=", 1) for value in values)


def _pair_option(flag: str, name: str, metavar: str, description: str) -> Callable[[Command], Command]:
    return click.option(flag, name, metavar=metavar, multiple=True, callback=_pairs, help=description)


def _faults(_: click.Context, __: click.Parameter, values: tuple[str, ...]) -> dict[str, str]:
    return {call or "last": fault for call, _, fault in (value.rpartition("=") for value in values)}


without_option = click.option(
    "--without", metavar="PART", multiple=True, help="Leave out tools, results, reasoning, history, system or a block."
)
fault_option = click.option(
    "--fault",
    "faults",
    metavar="[CALL=]FAULT",
    multiple=True,
    callback=_faults,
    help="Put 429, empty or 500 in the latest result, or in that of a call's id or a tool's name.",
)


@click.command()
@click.argument("agent")
@click.argument("task", required=False)
@approve_option
@json_option
def run(agent: str, task: str | None, approve: Mode | None, as_json: bool) -> None:
    """Run an agent file, or a bundled agent by name."""
    path = find_agent(agent)
    loaded = load_agent(path)
    with Store() as store:
        follow(store, lambda options: run_agent(store, loaded, task, paths.portable(path), options), approve, as_json)


@click.command()
@click.argument("run")
@click.option("--steps", type=int, metavar="N", help="A higher limit on steps.")
@click.option("--tokens", type=int, metavar="N", help="A higher limit on tokens; 0 removes it.")
@click.option("--cost", type=float, metavar="DOLLARS", help="A higher limit on cost; 0 removes it.")
@click.option("--seconds", type=float, metavar="N", help="A higher limit on time; 0 removes it.")
@approve_option
@json_option
def resume(run: str, approve: Mode | None, as_json: bool, **limits: float | None) -> None:
    """Continue a stopped, failed or interrupted run. With no higher limit given, a spent allowance starts again."""
    with Store() as store:
        for notice in resumed_setup(store.trajectory(run), limits).notices:
            say(notice, err=True)
        follow(store, lambda options: resume_run(store, run, options, limits), approve, as_json)


@click.command()
@click.argument("run")
@click.argument("step", type=int)
@_pair_option("--tool-result", "tool_results", "CALL_ID=TEXT", "Replace the latest result of this call.")
@click.option("--system", metavar="TEXT", help="Replace the system prompt.")
@click.option("--message", metavar="TEXT", help="Add a user message. One past the last step, it is a follow-up.")
@_pair_option("--replace", "replaced", "BLOCK=TEXT", "Rewrite any block; `show RUN --step N` lists them.")
@click.option("--remove", "removed", metavar="BLOCK", multiple=True, help="Remove a block or a tool.")
@without_option
@fault_option
@click.option("--model", metavar="NAME", help="Use another model.")
@click.option("--base-url", metavar="URL", help="Use another server.")
@click.option("--protocol", type=click.Choice(get_args(ProtocolName)), help="Use another API.")
@click.option("--api-key-env", metavar="NAME", help="The variable that holds that server's key.")
@_pair_option("--set", "settings", "NAME=JSON", "Set a request field, such as temperature=0.7; null removes it.")
@click.option("--deny", metavar="CALL_ID[=REASON]", help="Instead of editing: refuse one of the step's calls.")
@click.option("--allow", metavar="CALL_ID[=JSON]", help="Instead of editing: allow one, with any other arguments.")
@click.option(
    "--mode",
    type=click.Choice(get_args(ForkMode)),
    help="Launch a recorded command again (its default), fetch the next reply only, or continue in Turnscope's engine.",
)
@click.option("--agent", metavar="AGENT", help="For an imported or recorded run: lend it this agent file's tools.")
@approve_option
@click.option("--yes", "-y", is_flag=True, help="Accept the preview.")
@json_option
def fork(
    run: str,
    step: int,
    replaced: dict[str, str],
    removed: tuple[str, ...],
    without: tuple[str, ...],
    faults: dict[str, str],
    settings: dict[str, str],
    deny: str | None,
    allow: str | None,
    mode: ForkMode | None,
    agent: str | None,
    approve: Mode | None,
    yes: bool,
    as_json: bool,
    **common: Any,
) -> None:
    """Send a step's request again with edits, and carry on in a branch."""
    with Store() as store:
        parent = store.trajectory(run)
        edits = ablation_edits(store, parent, step, without, faults)
        edits += [ReplaceText(block=block, text=text) for block, text in replaced.items()]
        edits += [RemoveBlock(block=block) for block in removed]
        edits += shorthand_edits(parent, step, settings={k: _setting(v) for k, v in settings.items()}, **common)
        if deny is None and allow is None:
            plan = plan_fork(
                store, parent, step, edits, mode, asyncio.run(lend_tools(find_agent(agent))) if agent else None
            )
        elif edits or (deny and allow):
            raise TurnscopeError("--deny and --allow each make a fork of their own. Fork that branch to change more.")
        else:
            call_id, _, text = (deny or allow or "").partition("=")
            decision = Decision(choice="deny", text=text) if deny else Decision(choice="allow", arguments=text or None)
            plan = plan_decision_fork(parent, step, find_call(parent, step, call_id), decision)
        if plan.model.base_url == UNKNOWN_SERVER:
            raise TurnscopeError("The log names no server. Choose one with --base-url, and a model with --model.")
        _preview(plan)
        if not yes and sys.stdin.isatty():
            click.confirm(
                "Go ahead?", default=not (plan.needs_consent or plan.mode == "relaunch"), abort=True, err=True
            )
        elif not yes and plan.mode == "relaunch":
            raise TurnscopeError("Launching the command again needs a yes. Pass --yes, or --mode engine or next.")
        elif not yes and plan.needs_consent:
            raise TurnscopeError("This run was recorded elsewhere. Choose a server with --base-url, or pass --yes.")
        follow(store, lambda options: run_fork(store, plan, options), approve, as_json)


def _setting(text: str) -> Any:
    try:
        return jsontext.parse(text)
    except ValueError:
        return text


def _preview(plan: ForkPlan) -> None:
    model = plan.model
    where = "a rule-based practice model" if model.is_practice else f"at {model.base_url}"
    where += f", with the key in {model.api_key_env}" if plan.needs_consent and model.api_key_env else ""
    lines = [f"Fork of {plan.parent.run.id} at step {plan.step}, on {model.name} ({where})."]
    for applied in plan.setup.edits[:_MOST_LISTED]:
        idle = " (matches none of the practice model's rules)" if applied in plan.unmatched else ""
        lines.append(f"  edit: {describe_edit(applied, plan.parent.steps[: plan.step])}{idle}")
    if (unlisted := len(plan.setup.edits) - _MOST_LISTED) > 0:
        lines.append(f"  and {unlisted:,} more")
    if plan.request is None:
        lines.append(f"  decision: {plan.title.partition(': ')[2]}")
    elif not plan.setup.edits:
        lines.append("  No edits: the same request is sent again.")
    if plan.step > 1 and plan.mode != "relaunch":
        lines.append("  The earlier steps are kept, and none of their tools runs again.")
    lines += [f"  {line}" for line in (*effects(plan), *plan.setup.notices)]
    if plan.step > 1 and plan.mode == "relaunch":
        lines.append("  Earlier replies come from the recording, and the agent does again all that it did with them.")
        if repeated := calls_to_repeat(plan):
            lines += ["  These tool calls will execute again:", *(f"    {line}" for line in repeated)]
    say("\n".join(lines), err=True)
