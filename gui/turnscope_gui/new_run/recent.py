"""The agents that were run lately, each with any changes that were run without being saved."""

import json
from pathlib import Path

from pydantic import ValidationError
from PySide6.QtCore import QSettings

from turnscope import paths
from turnscope.trajectory.agent import Agent
from turnscope.trajectory.base import Json

_KEY = "recent_agents"
_MOST = 12


class RecentAgents:
    def __init__(self, settings: QSettings) -> None:
        self._settings = settings

    def paths(self) -> list[Path]:
        return [paths.locate(name) for name in self._entries()]

    def remember(self, path: Path, in_file: Agent, as_run: Agent) -> None:
        name = paths.portable(path)
        entry = {} if in_file == as_run else {"in_file": in_file.model_dump(), "as_run": as_run.model_dump()}
        older = [(other, kept) for other, kept in self._entries().items() if other != name]
        self._settings.setValue(_KEY, json.dumps(dict([(name, entry), *older][:_MOST])))

    def as_last_run(self, path: Path, in_file: Agent) -> Agent:
        """A file that has changed since is newer than what was run, so it wins."""
        entry = self._entries().get(paths.portable(path))
        try:
            if entry and Agent.model_validate(entry["in_file"]) == in_file:
                return Agent.model_validate(entry["as_run"])
        except ValidationError:
            pass
        return in_file

    def _entries(self) -> Json:
        try:
            return dict(json.loads(str(self._settings.value(_KEY, "{}"))))
        except (ValueError, TypeError):
            return {}
