"""A recorded run's command and receipt, in words."""

from collections.abc import Sequence

from turnscope.command_lines import join_command
from turnscope.proxy.upstreams import described
from turnscope.reports.runs import ReceiptReport
from turnscope.trajectory.programs import Program
from turnscope_gui import wording
from turnscope_gui.i18n import tr

_MOST_LISTED = 5


def program_text(program: Program) -> str:
    launched = [join_command(program.command), tr("In {0}").format(program.folder), ""] if program.command else []
    return "\n".join([*launched, *described(program.upstreams)])


def receipt_text(receipt: ReceiptReport) -> str:
    lines = [
        tr("Replayed: {0}").format(wording.steps(receipt.replayed)),
        tr("Live: {0}").format(wording.steps(receipt.live)),
        tr("Spent: {0}").format(tr("unknown") if receipt.cost is None else wording.dollars(receipt.cost)),
        tr("Drift corrected: {0}").format(len(receipt.drift) or tr("none")),
        *(f"  {line}" for line in _first(receipt.drift)),
    ]
    if receipt.files_differing:
        lines.append(tr("Rebuilt files that differ: {0}").format(", ".join(_first(receipt.files_differing))))
    elif receipt.files_differing is not None:
        lines.append(tr("The rebuilt files match."))
    return "\n".join(lines)


def _first(names: Sequence[str]) -> list[str]:
    more = len(names) - _MOST_LISTED
    return [*names[:_MOST_LISTED], *([tr("and {0} more").format(more)] if more > 0 else [])]
