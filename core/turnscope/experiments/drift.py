"""What has changed on disk since a run was recorded, for whatever carries it on."""

from turnscope import paths
from turnscope.formats.agent_file import load_agent
from turnscope.tools.toolbox import tools_hash
from turnscope.trajectory.agent import Permission
from turnscope.trajectory.base import TurnscopeError
from turnscope.trajectory.runs import Setup

_STRICTNESS: list[Permission] = ["allow", "ask", "deny"]


def as_of_now(setup: Setup) -> Setup:
    """The recorded setup with today's tool file and any stricter permissions, and a notice of each."""
    agent, current_hash, notices = setup.agent, tools_hash(setup.agent.tools), []
    if agent.tools.python and current_hash is not None and current_hash != setup.tools_hash:
        notices.append(
            f"The tool file {paths.locate(agent.tools.python)} has changed since this run. The model sees "
            "the recorded definitions, and new calls run today's code."
        )
    permissions = _strictest_permissions(setup)
    if tightened := [f"{name} = {rule}" for name, rule in permissions.items() if rule != agent.permission(name)]:
        notices.append(f"The agent file's permissions are now stricter, and apply: {', '.join(tightened)}.")
        agent = agent.model_copy(update={"permissions": permissions})
    return setup.model_copy(update={"agent": agent, "tools_hash": current_hash, "notices": tuple(notices)})


def _strictest_permissions(setup: Setup) -> dict[str, Permission]:
    try:
        both = (setup.agent, load_agent(paths.locate(setup.agent_file)) if setup.agent_file else setup.agent)
    except TurnscopeError:  # A run does not depend on its agent file.
        return setup.agent.permissions
    names = dict.fromkeys(["default", *(name for agent in both for name in agent.permissions)])
    return {name: max((agent.permission(name) for agent in both), key=_STRICTNESS.index) for name in names}
