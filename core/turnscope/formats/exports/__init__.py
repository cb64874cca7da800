"""The formats in which a run is shared. Each reads the store, masks what it writes, and changes nothing."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from turnscope.formats.exports import atif, markdown, otlp, page, requests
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


def _thorough(write: Write) -> Write:
    return lambda store, runs, step, masker: masker.thoroughly(lambda: write(store, runs, step, masker))


SHARING_FORMATS: dict[str, ExportFormat] = {
    each.name: each
    for each in (
        ExportFormat("html", "Web page", ".html", False, _thorough(page.write)),
        ExportFormat("markdown", "Markdown", ".md", False, _thorough(markdown.write)),
        ExportFormat("atif", "ATIF trajectory", ".atif.json", False, _thorough(atif.write)),
        ExportFormat("otlp", "OpenTelemetry traces", ".otlp.json", False, _thorough(otlp.write)),
        ExportFormat("curl", "A step as a curl command", ".sh", True, _thorough(requests.write_curl)),
        ExportFormat("messages", "A step’s request as JSON", ".json", True, _thorough(requests.write_messages)),
    )
}
