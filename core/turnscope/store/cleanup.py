"""Deleting a run, and with it whatever no other run refers to."""

from turnscope.store.database import Database

CONTENT_COLUMNS = {
    "runs": ("setup", "files", "original_files", "starting_files", "output"),
    "steps": (
        "model",
        "edits",
        "request",
        "whole_request",
        "files",
        "request_headers",
        "response",
        "response_headers",
        "agent_request",
        "agent_response",
        "reply",
    ),
    "attempts": ("response",),
    "calls": ("proposal", "decision", "result", "files"),
    "actions": ("details",),
    "approvals": ("question", "decision"),
}
_ROOTS = " UNION ".join(f"SELECT {name} FROM {table}" for table, names in CONTENT_COLUMNS.items() for name in names)
_SWEEP = f"""
    WITH RECURSIVE used(id) AS (
        {_ROOTS}
        UNION SELECT child.value FROM used JOIN content USING (id), json_each(content.children) AS child
    ) DELETE FROM content WHERE id NOT IN (SELECT id FROM used WHERE id IS NOT NULL)
"""
_DELETE_UNSHARED_STEP = """
    DELETE FROM steps WHERE id = ?1
        AND NOT EXISTS (SELECT 1 FROM runs WHERE head = ?1)
        AND NOT EXISTS (SELECT 1 FROM steps WHERE previous = ?1)
"""


def delete_run(database: Database, run_id: str) -> None:
    with database.writing():
        for parent, fork_step, step in database.rows("SELECT parent, fork_step, head FROM runs WHERE id = ?", run_id):
            for branch, own_step in database.rows("SELECT id, fork_step FROM runs WHERE parent = ?", run_id):
                with database.writing(branch):  # It left its new parent at the earlier of the two forks.
                    database.update(
                        "runs", branch, {"parent": parent, "fork_step": min(own_step, fork_step or own_step)}
                    )
            database.change("DELETE FROM runs WHERE id = ?", run_id)
            drop_unshared_steps(database, step)
        database.change(_SWEEP)
    database.shrink()


def drop_unshared_steps(database: Database, step: int | None) -> None:
    """From this one back, until one that a run or another step still needs."""
    while step is not None:
        previous = database.value("SELECT previous FROM steps WHERE id = ?", step)
        step = previous if database.change(_DELETE_UNSHARED_STEP, step) else None
