"""Turnscope: see what a model saw at each step, change it, and re-run from there.

The names in `__all__` are the public API. Every submodule is internal.
"""

from turnscope.api import blocks, diff, fork, open, request, resume, run, runs, show
from turnscope.approver import Approval, Decision
from turnscope.reports import BlockReport, DiffReport, RunReport, RunSummary
from turnscope.trajectory.base import TurnscopeError
from turnscope.trajectory.edits import AddMessage, RemoveBlock, ReplaceText
from turnscope.version import __version__

__all__ = [
    "AddMessage",
    "Approval",
    "BlockReport",
    "Decision",
    "DiffReport",
    "RemoveBlock",
    "ReplaceText",
    "RunReport",
    "RunSummary",
    "TurnscopeError",
    "__version__",
    "blocks",
    "diff",
    "fork",
    "open",
    "request",
    "resume",
    "run",
    "runs",
    "show",
]
