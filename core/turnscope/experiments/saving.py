"""Writing a branch's edits of the system prompt and of tools' descriptions back to the agent file."""

import codecs
import tomllib
from dataclasses import dataclass, field
from pathlib import Path

import tomlkit

from turnscope import paths
from turnscope.disk import file_hash, read_bytes, read_text, write_file
from turnscope.formats.agent_file import load_agent
from turnscope.formats.agent_library import find_agent
from turnscope.trajectory.agent import Agent
from turnscope.trajectory.base import TurnscopeError
from turnscope.trajectory.blocks import Kind
from turnscope.trajectory.edits import AppliedEdit, RemoveBlock, ReplaceText, SetSystem
from turnscope.trajectory.lanes import MAIN
from turnscope.trajectory.runs import Setup, Trajectory
from turnscope.trajectory.summaries import describe_edit
from turnscope.workspace.diffs import unified

_MARKS = {codecs.BOM_UTF8: "utf-8", codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be", b"": "utf-8"}


@dataclass
class Fix:
    """Each text as it was before the first edit, and after each one."""

    system: list[str] = field(default_factory=list)
    descriptions: dict[str, list[str]] = field(default_factory=dict)
    others: list[str] = field(default_factory=list)
    """The edits that an agent file has no place for."""

    def __bool__(self) -> bool:
        return bool(self.system or self.descriptions)


@dataclass(frozen=True)
class SavePlan:
    path: Path
    before: bytes
    after: bytes
    diff: str
    """Empty if the file already holds the fix."""
    notices: tuple[str, ...]
    needs_consent: bool
    """The path was named by whoever wrote an imported file."""


def fix_in(run: Trajectory) -> Fix:
    """The edits of its ancestors count too, since it shares their steps."""
    fix = Fix()
    for step in run.steps:
        for applied in step.edits:
            before, text = applied.before, getattr(applied.edit, "text", "")
            if _is_of_the_prompt(applied) and step.lane == MAIN:
                # Some requests have several system messages, and only the first is the agent's prompt.
                if not fix.system or not before or before.text.startswith(fix.system[-1]):
                    fix.system = [*(fix.system or [before.text if before else ""]), text]
                    continue
            elif before and before.name and before.kind is Kind.TOOL and isinstance(applied.edit, ReplaceText):
                fix.descriptions.setdefault(before.name, [before.text]).append(text)
                continue
            fix.others.append(describe_edit(applied, run.steps[: step.number]))
    return fix


def plan_save(run: Trajectory, agent_file: str | Path | None = None) -> SavePlan:
    """Blocks on the disk."""
    if not (fix := fix_in(run)):
        raise TurnscopeError(f"Run {run.run.id} has no edit of the system prompt or of a tool's description to save.")
    path = _target(run, agent_file)
    before, text, today = read_bytes(path), read_text(path), load_agent(path)
    system = _prompt(fix.system, run.setup, today, path) if fix.system else today.system
    descriptions = {}
    for name, texts in fix.descriptions.items():
        written = today.tools.descriptions.get(name)
        if written is not None and written not in texts:
            raise _changed(path, f"tools.descriptions.{name}")
        if texts[-1] != (texts[0] if written is None else written):
            descriptions[name] = texts[-1]
    changed = _with_fix(text, None if system == today.system else system, descriptions, path)

    notices = []
    if fix.others:
        notices.append(
            f"An agent file has no place for the other edits: {', '.join(list(dict.fromkeys(fix.others))[:5])}."
        )
    if descriptions:
        notices.append("A description in this file takes the place of the tool's own, even if that changes later.")
    if changed != text and file_hash(str(path)) != run.setup.agent_file_hash:
        notices.append("The file has changed in other ways since this run. Those changes stay.")
    mark = next(mark for mark in _MARKS if before.startswith(mark))
    diff = unified(*(each.replace("\r\n", "\n").encode() for each in (text, changed)))
    after = mark + changed.encode(_MARKS[mark])
    return SavePlan(path, before, after, diff, tuple(notices), run.run.is_imported and agent_file is None)


def save(plan: SavePlan) -> None:
    if read_bytes(plan.path) != plan.before:
        raise TurnscopeError(f"{plan.path} has changed since the diff was made, so nothing was written. Look again.")
    if plan.diff:
        write_file(plan.path, plan.after)


def _is_of_the_prompt(applied: AppliedEdit) -> bool:
    if isinstance(applied.edit, ReplaceText | RemoveBlock):
        return applied.before is not None and applied.before.kind is Kind.SYSTEM
    return isinstance(applied.edit, SetSystem)


def _target(run: Trajectory, chosen: str | Path | None) -> Path:
    if chosen is None and run.setup.agent_file is None:
        cause = "is of an agent with its own code: change the text there" if run.setup.program else "has no agent file"
        raise TurnscopeError(f"Run {run.run.id} {cause}, or name an agent file to save to.")
    path = find_agent(chosen or paths.locate(run.setup.agent_file or ""))
    if path.resolve().is_relative_to(paths.RESOURCES.resolve()):
        raise TurnscopeError(
            f"The agent {path.parent.name} comes with Turnscope, and cannot be changed. Save a copy of it in the "
            "New run form, and name that file."
        )
    return path


def _prompt(texts: list[str], setup: Setup, today: Agent, path: Path) -> str:
    """The engine adds to the file's prompt, as with the agent's memory. What it added is not the file's to hold."""
    is_the_engines = setup.agent_file and not setup.recording and texts[0].startswith(setup.agent.system)
    added = texts[0].removeprefix(setup.agent.system).removeprefix("\n\n") if is_the_engines else ""
    prompts = [
        text.removesuffix(added).removesuffix("\n\n") if added and text.endswith(added) else text for text in texts
    ]
    if today.system not in prompts:
        raise _changed(path, "system prompt")
    if added and added.strip().partition("\n")[0] in prompts[-1]:
        raise TurnscopeError(
            "The edit changes a part of the prompt that Turnscope adds, such as the agent's memory, and the agent "
            "file does not hold that. Copy the text by hand."
        )
    return prompts[-1]


def _changed(path: Path, what: str) -> TurnscopeError:
    return TurnscopeError(
        f"The {what} in {path} is not the one that this run edited, so saving would overwrite a later change. "
        "Run the agent again and make the edit there, or copy the text by hand."
    )


def _with_fix(text: str, system: str | None, descriptions: dict[str, str], path: Path) -> str:
    has_returns = "\r\n" in text and "\n" not in text.replace("\r\n", "")
    wanted = tomllib.loads(text)
    try:
        document = tomlkit.parse(text.replace("\r\n", "\n") if has_returns else text)
        if system is not None:
            wanted["system"], document["system"] = system, _string(system)
        for name, description in descriptions.items():
            wanted.setdefault("tools", {}).setdefault("descriptions", {})[name] = description
            tools = document.setdefault("tools", tomlkit.table())
            is_inline = isinstance(tools, tomlkit.items.InlineTable)
            table = tools.setdefault("descriptions", tomlkit.inline_table() if is_inline else tomlkit.table())
            table[name] = _string(description)
        changed = tomlkit.dumps(document).replace("\n", "\r\n" if has_returns else "\n")
        is_faithful = tomllib.loads(changed.encode().decode()) == wanted
    except (tomlkit.exceptions.TOMLKitError, ValueError):
        is_faithful = False
    if not is_faithful:
        raise TurnscopeError(f"The edit cannot be written into {path} as that is laid out. Copy the text by hand.")
    return changed


def _string(text: str) -> tomlkit.items.String:
    """TOML drops a line break that directly follows the opening quotes, and has no way to write a bare return."""
    return tomlkit.string(text, multiline="\n" in text and not text.startswith("\n") and "\r" not in text)
