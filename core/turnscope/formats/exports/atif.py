"""ATIF v1: one trajectory for each lane. The standard has no branches, so they go under `extra`."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from turnscope.formats.exports.atif_steps import agent_step, context_steps, replacement
from turnscope.formats.exports.interchange import json_text, present, run_fields, tool_definition
from turnscope.formats.exports.masking import Masker
from turnscope.formats.exports.reading import Reading, View
from turnscope.store import Store
from turnscope.trajectory import lanes
from turnscope.trajectory.base import Json
from turnscope.trajectory.blocks import Part
from turnscope.trajectory.runs import Totals, Trajectory
from turnscope.trajectory.steps import Step
from turnscope.version import __version__

_VERSION = "ATIF-v1.8"


@dataclass
class _Lane:
    id: str
    steps: list[Step] = field(default_factory=list)
    written: list[Json] = field(default_factory=list)
    tools: list[Json] | None = None
    children: list["_Lane"] = field(default_factory=list)


def write(store: Store, trajectories: Sequence[Trajectory], _: int | None, masker: Masker) -> bytes:
    reading = Reading(store, masker)
    first, *branches = (_run(reading, reading.masked(each)) for each in trajectories)
    first["extra"]["turnscope"] |= present(branches=branches)
    return (json_text(first, 2) + "\n").encode()


def _run(reading: Reading, trajectory: Trajectory) -> Json:
    run, root = trajectory.run, _Lane(trajectory.run.id)
    names = dict.fromkeys(step.lane for step in trajectory.steps)
    by_name = {lanes.MAIN if lanes.MAIN in names else next(iter(names), lanes.MAIN): root}
    written: dict[int, Json] = {}
    for view in reading.views(trajectory):
        step = view.step
        if step.lane not in by_name:
            by_name[step.lane] = lane = _Lane(f"{run.id}/{len(by_name)}")
            number, position = lanes.caller(step.lane) or (lanes.summarised(step.lane) or 0, None)
            owner = by_name[trajectory.step(number).lane] if number in written else root
            owner.children.append(lane)
            if number in written:
                _refer(written[number], position, lane.id)
        written[step.number] = _add(by_name[step.lane], view, trajectory)
    if not root.written:  # A trajectory needs a step.
        root.written.append({"source": "user", "message": trajectory.setup.task})
    return _trajectory(root, trajectory) | present(notes=run.note, extra={"turnscope": run_fields(trajectory)})


def _add(lane: _Lane, view: View, trajectory: Trajectory) -> Json:
    tools = [_openai_shape(tool_definition(block)) for block in view.blocks if block.part is Part.TOOLS]
    if lane.tools is None and view.step.context is not None:
        lane.tools = tools
    if view.only_grew:
        lane.written += context_steps(view.changes()[1], is_copied=False)
    else:
        lane.written += [replacement(view.step), *context_steps(view.blocks, is_copied=True)]
    entry = agent_step(view, trajectory)
    if view.step.context is not None and tools != lane.tools:
        entry["extra"]["turnscope"]["tool_definitions"] = tools
    lane.steps.append(view.step)
    lane.written.append(entry)
    return entry


def _openai_shape(tool: Json) -> Json:
    if tool["type"] != "function":
        return tool
    return {"type": "function", "function": {name: value for name, value in tool.items() if name != "type"}}


def _refer(entry: Json, position: int | None, lane_id: str) -> None:
    calls = entry.get("tool_calls", [])
    call_id = calls[position]["tool_call_id"] if position is not None and 0 <= position < len(calls) else None
    results = entry.setdefault("observation", {"results": []})["results"]
    result = next((each for each in results if call_id and each.get("source_call_id") == call_id), None)
    if result is None:
        results.append(result := present(source_call_id=call_id))
    result.setdefault("subagent_trajectory_ref", []).append({"trajectory_id": lane_id})


def _trajectory(lane: _Lane, trajectory: Trajectory) -> Json:
    totals, run = Totals.of(lane.steps), trajectory.run
    is_ours = run.source == "engine"
    return present(
        schema_version=_VERSION,
        session_id=run.id,
        trajectory_id=lane.id,
        agent=present(
            name="turnscope" if is_ours else trajectory.setup.log.format if trajectory.setup.log else "unknown",
            version=__version__ if is_ours else "unknown",
            model_name=lane.steps[0].model.name if lane.steps else run.model_name,
            tool_definitions=lane.tools,
        ),
        steps=[{"step_id": at} | entry for at, entry in enumerate(lane.written, 1)],
        final_metrics=present(
            total_prompt_tokens=totals.input,
            total_completion_tokens=totals.output,
            total_cost_usd=totals.cost,
            total_steps=len(lane.written),
        ),
        subagent_trajectories=[_trajectory(child, trajectory) for child in lane.children],
    )
