"""Turnscope: see what a model saw at each step, change it, and re-run from there.

The names in `__all__` are the public API. Every submodule is internal.
"""

from turnscope.api import (
    apply,
    blocks,
    diff,
    files,
    fork,
    fork_call,
    import_logs,
    open,
    record,
    request,
    resume,
    run,
    runs,
    show,
)
from turnscope.approver import Approval, Decision
from turnscope.reports import BlockReport, DiffReport, FilesReport, ImportReport, RunReport, RunSummary
from turnscope.trajectory.base import TurnscopeError
from turnscope.trajectory.edits import AddMessage, RemoveBlock, ReplaceText
from turnscope.version import __version__

__all__ = [
    "AddMessage",
    "Approval",
    "BlockReport",
    "Decision",
    "DiffReport",
    "FilesReport",
    "ImportReport",
    "RemoveBlock",
    "ReplaceText",
    "RunReport",
    "RunSummary",
    "TurnscopeError",
    "__version__",
    "apply",
    "blocks",
    "diff",
    "export",
    "files",
    "fork",
    "fork_call",
    "import_logs",
    "open",
    "record",
    "request",
    "resume",
    "run",
    "runs",
    "show",
]
