"""Recording the plain agent, with every provider's address pointed at the test's own server."""

import sys
from pathlib import Path

import turnscope

SCRIPT = str(Path(__file__).with_name("plain_agent.py"))
KEY = "sk-the-agents-own-key"


def point_providers_at(url, monkeypatch):
    root = url.rpartition("/")[0]
    for name in ("OPENAI_API_BASE", "ANTHROPIC_API_URL", "ANTHROPIC_API_BASE", "GEMINI_API_BASE"):
        monkeypatch.delenv(name, raising=False)
    for name, value in (
        ("OPENAI_BASE_URL", f"{root}/v1"),
        ("ANTHROPIC_BASE_URL", root),
        ("GOOGLE_GEMINI_BASE_URL", root),
    ):
        monkeypatch.setenv(name, value)
    for name in ("OPENAI_API_KEY", "ANTHROPIC_API_KEY", "GEMINI_API_KEY"):
        monkeypatch.setenv(name, KEY if name == "OPENAI_API_KEY" else f"{KEY}-{name.lower()}")


class Outsider:
    def __init__(self, folder, url, monkeypatch):
        self.folder, self._log = folder / "project", folder / "ran.log"
        self.folder.mkdir()
        monkeypatch.chdir(self.folder)
        monkeypatch.setenv("RAN_LOG", str(self._log))
        point_providers_at(url, monkeypatch)

    def command(self, *habits):
        return [sys.executable, SCRIPT, *habits]

    def record(self, *habits, **options):
        return turnscope.record(self.command(*habits), **options)

    @property
    def ran(self):
        return self._log.read_text().splitlines() if self._log.exists() else []
