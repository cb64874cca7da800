"""Starting a run and seeing it through: its tools, its connection, its lock and its ending."""

import asyncio
import difflib
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass

from turnscope.analysis.prices import load_prices
from turnscope.approvals.gate import Gate, Mode, Prompter
from turnscope.engine.asking import Asker
from turnscope.engine.calls import CallRunner, StopRequestedError
from turnscope.engine.client import ModelClient
from turnscope.engine.control import RunControl
from turnscope.engine.failures import ModelError
from turnscope.engine.keys import tool_environment
from turnscope.engine.loop import Loop
from turnscope.protocols import protocol_of
from turnscope.store import Store
from turnscope.store.recorder import Recorder
from turnscope.store.runs import new_run_id
from turnscope.tools.toolbox import Toolbox, tools_hash
from turnscope.trajectory import jsontext
from turnscope.trajectory.agent import Agent
from turnscope.trajectory.base import TurnscopeError
from turnscope.trajectory.events import Listener
from turnscope.trajectory.runs import Control, Setup, StopReason

Opening = Callable[[Recorder, Toolbox], None]
"""Stores a run with a last step to carry on from. It is called in one transaction."""


@dataclass(frozen=True)
class Options:
    approve: Mode = "ask"
    prompter: Prompter | None = None
    listener: Listener = lambda event: None
    on_start: Callable[[str], None] = lambda run_id: None
    """Gets the run's id as soon as the run is in the store."""
    stepwise: bool = False
    """Pause after the first step."""

    @property
    def control(self) -> Control:
        return "pause" if self.stepwise else "go"


async def run_agent(store: Store, agent: Agent, task: str | None, agent_file: str | None, options: Options) -> str:
    task = agent.task if task is None else task
    if task is None or not task.strip():
        raise TurnscopeError(f"The agent {agent.name!r} has no task. Give it one, or set `task` in its file.")
    run_id = new_run_id()
    setup = Setup(agent=agent, agent_file=agent_file, task=task, tools_hash=tools_hash(agent.tools))

    def opening(recorder: Recorder, toolbox: Toolbox) -> None:
        _check_permissions(setup, toolbox)
        tools = list(toolbox.definitions.values())
        body = protocol_of(agent.model).first_request(agent.model, agent.system, task, tools)
        store.runs.create(run_id, task, setup, control=options.control)
        recorder.request(None, agent.model, jsontext.encode(body))

    return await carry_out(store, run_id, agent, opening, options)


async def carry_out(store: Store, run_id: str, agent: Agent, opening: Opening, options: Options) -> str:
    """Nothing is stored unless the tools load. Cancelling this task leaves the run interrupted."""
    async with AsyncExitStack() as stack:
        client = await stack.enter_async_context(ModelClient(agent.model))
        environment = tool_environment(agent.tools, agent.model.api_key_env, client.key)
        toolbox = await stack.enter_async_context(Toolbox(agent.tools, environment))
        await asyncio.to_thread(load_prices, agent.model)
        stack.enter_context(store.locks.hold(run_id))
        recorder = Recorder(store, run_id)
        with store.database.writing(run_id):
            opening(recorder, toolbox)
        options.on_start(run_id)

        trajectory = store.trajectory(run_id)
        gate = Gate(store, trajectory, options.approve, options.prompter)
        loop = Loop(
            Asker(client, recorder, options.listener),
            CallRunner(toolbox, gate, recorder, options.listener),
            RunControl(store, run_id),
            recorder,
            options.listener,
        )
        running = asyncio.create_task(loop.run(trajectory, store.request(trajectory.steps[-1])))
        await _see_through(store, run_id, running, loop.control)
    return run_id


async def _see_through(store: Store, run_id: str, running: asyncio.Task[StopReason], control: RunControl) -> None:
    cancelled = asyncio.create_task(control.cancelled())
    try:
        await asyncio.wait([running, cancelled], return_when=asyncio.FIRST_COMPLETED)
    finally:
        running.cancel()
        cancelled.cancel()
        await asyncio.gather(running, cancelled, return_exceptions=True)

    def end(reason: StopReason, error: str | None = None) -> None:
        with store.database.writing():
            store.approvals.withdraw(run_id)
            store.runs.end(run_id, reason, error)

    try:
        end((cancelled if running.cancelled() else running).result())
    except StopRequestedError:
        end("cancelled")
    except ModelError as error:
        end("error", str(error))
    except Exception as error:
        with suppress(TurnscopeError):  # The store may be what failed.
            end("error", str(error) if isinstance(error, TurnscopeError) else f"{type(error).__name__}: {error}")
        raise


def _check_permissions(setup: Setup, toolbox: Toolbox) -> None:
    """A misspelt "deny" would otherwise let the real tool through unnoticed."""
    permissions = setup.agent.permissions
    for name in permissions.keys() - toolbox.definitions.keys() - {"default"}:
        meant = difflib.get_close_matches(name, toolbox.definitions.keys() - permissions.keys(), 1)
        if meant and permissions[name] != "allow":
            raise TurnscopeError(
                f"{setup.agent_file or setup.agent.name}: permissions.{name} names no tool, so it guards "
                f"nothing. Correct it to {meant[0]}, or remove it."
            )
