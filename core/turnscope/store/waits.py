"""How long people took to answer."""

from collections import defaultdict
from collections.abc import Sequence

from turnscope.store import Store
from turnscope.store.database import id_list
from turnscope.trajectory.steps import Step

_WAITS = """
    SELECT step, asked_at, answered_at FROM approvals JOIN calls ON calls.id = approvals.call
    WHERE answered_at IS NOT NULL AND step IN (SELECT value FROM json_each(?))
"""


def waits_in(store: Store, steps: Sequence[Step]) -> dict[int, list[tuple[float, float]]]:
    """When each question was asked and answered, by the step's id."""
    found: defaultdict[int, list[tuple[float, float]]] = defaultdict(list)
    for step, asked_at, answered_at in store.database.rows(_WAITS, id_list([step.id for step in steps])):
        found[step].append((asked_at, answered_at))
    return found
