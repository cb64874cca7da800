"""A run with its branches as one file, in any format."""

from dataclasses import dataclass

from turnscope.formats.exports import SHARING_FORMATS, ExportFormat
from turnscope.formats.exports.masking import Masker, Secret
from turnscope.formats.run_file import write_run_file
from turnscope.store import Store
from turnscope.trajectory.base import TurnscopeError

LOSSLESS = ExportFormat(
    "turnscope", "Turnscope file", ".turnscope", False, lambda store, runs, *_: write_run_file(store, [each.run.id for each in runs])
)
EXPORT_FORMATS = {LOSSLESS.name: LOSSLESS} | SHARING_FORMATS


@dataclass(frozen=True)
class Export:
    data: bytes
    runs: int
    secrets: list[Secret]
    is_masked: bool


def export_run(store: Store, name: str, format_name: str, step: int | None = None, *, mask: bool = True) -> Export:
    """A Turnscope file is never masked, as it must import with nothing lost. Its likely secrets are still listed."""
    if format_name not in EXPORT_FORMATS:
        raise TurnscopeError(f"There is no format {format_name!r}. The formats are: {', '.join(EXPORT_FORMATS)}.")
    chosen, runs = EXPORT_FORMATS[format_name], [store.trajectory(name)]
    if chosen.is_of_a_step:
        step = runs[0].step(len(runs[0].steps) if step is None else step).number
    elif step is not None:
        raise TurnscopeError(f"The format {format_name} holds a whole run, so it takes no step.")
    else:
        family = {runs[0].run.id}
        for run in reversed(store.runs.newest_first()):
            if run.parent in family:
                family.add(run.id)
                runs.append(store.trajectory(run.id))
    masker = Masker()
    if mask and chosen is not LOSSLESS:
        return Export(chosen.write(store, runs, step, masker), len(runs), masker.found, True)
    (SHARING_FORMATS["html"] if chosen is LOSSLESS else chosen).write(store, runs, step, masker)
    return Export(chosen.write(store, runs, step, Masker(enabled=False)), len(runs), masker.found, False)
