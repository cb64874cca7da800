"""Turnscope: see what a model saw at each step, change it, and re-run from there.

The names in `__all__` are the public API. Every submodule is internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from turnscope.api.exchange import export, import_logs
    from turnscope.api.files import apply, files
    from turnscope.api.findings import findings
    from turnscope.api.keeping import export_test, replay, save
    from turnscope.api.reading import blocks, diff, open, request, runs, show
    from turnscope.api.running import fork, fork_call, record, resume, run
    from turnscope.api.searching import search
    from turnscope.api.trials import blame, trial
    from turnscope.approver import Approval, Decision
    from turnscope.reports.findings import FindingReport
    from turnscope.reports.keeping import ReplayReport, SaveReport
    from turnscope.reports.runs import BlockReport, DiffReport, FilesReport, ImportReport, RunReport, RunSummary
    from turnscope.reports.searching import SearchHit
    from turnscope.reports.trials import BlameReport, TrialReport
    from turnscope.trajectory.base import TurnscopeError
    from turnscope.trajectory.edits import AddMessage, RemoveBlock, ReplaceText
    from turnscope.version import __version__

__all__ = [
    "AddMessage",
    "Approval",
    "BlameReport",
    "BlockReport",
    "Decision",
    "DiffReport",
    "FilesReport",
    "FindingReport",
    "ImportReport",
    "RemoveBlock",
    "ReplaceText",
    "ReplayReport",
    "RunReport",
    "RunSummary",
    "SaveReport",
    "SearchHit",
    "TrialReport",
    "TurnscopeError",
    "__version__",
    "apply",
    "blame",
    "blocks",
    "diff",
    "export",
    "export_test",
    "files",
    "findings",
    "fork",
    "fork_call",
    "import_logs",
    "open",
    "record",
    "replay",
    "request",
    "resume",
    "run",
    "runs",
    "save",
    "search",
    "show",
    "trial",
]

# Importing any submodule runs this file, and most programs need a small part of all this.
_HOMES = {
    "api.exchange": ("export", "import_logs"),
    "api.files": ("apply", "files"),
    "api.findings": ("findings",),
    "api.keeping": ("export_test", "replay", "save"),
    "api.reading": ("blocks", "diff", "open", "request", "runs", "show"),
    "api.running": ("fork", "fork_call", "record", "resume", "run"),
    "api.searching": ("search",),
    "api.trials": ("blame", "trial"),
    "approver": ("Approval", "Decision"),
    "reports.findings": ("FindingReport",),
    "reports.keeping": ("ReplayReport", "SaveReport"),
    "reports.runs": ("BlockReport", "DiffReport", "FilesReport", "ImportReport", "RunReport", "RunSummary"),
    "reports.searching": ("SearchHit",),
    "reports.trials": ("BlameReport", "TrialReport"),
    "trajectory.base": ("TurnscopeError",),
    "trajectory.edits": ("AddMessage", "RemoveBlock", "ReplaceText"),
    "version": ("__version__",),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for module, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"turnscope.{module}"), name)
        raise AttributeError(f"module 'turnscope' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
