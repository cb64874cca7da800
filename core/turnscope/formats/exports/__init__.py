"""The formats in which a run is shared. Each reads the store, masks what it writes, and changes nothing."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from turnscope.formats.exports.masking import Masker
from turnscope.store import Store
from turnscope.trajectory.runs import Trajectory

Write = Callable[[Store, Sequence[Trajectory], int | None, Masker], bytes]


@dataclass(frozen=True)
class ExportFormat:
    name: str
    title: str
    suffix: str
    is_of_a_step: bool
    write: Write
    """Takes the chosen run and then its branches, parents before children; and the step, if it is of a step."""


SHARING_FORMATS: dict[str, ExportFormat] = {}
