"""The store's schema. A released migration never changes: add another, and raise FORMAT.

Migrations call nothing else in Turnscope, so that they mean the same in every version.
"""

import sqlite3

FORMAT = 1

# Columns marked "content" hold an id in the content table. They are not foreign keys, because each
# would need an index of its own; cleanup.py lists them instead.
_FORMAT_1 = (
    """CREATE TABLE content (
        id INTEGER PRIMARY KEY AUTOINCREMENT, -- never reused, so that readers can cache by id
        hash BLOB NOT NULL UNIQUE, -- BLAKE2b-128 of field, children and plain data
        field TEXT,                -- set on an element of a request's top-level array, and on a folder
        children TEXT,             -- JSON array of content ids
        codec INTEGER NOT NULL,    -- 0 plain, 1 zstd
        data BLOB NOT NULL         -- each NUL stands for a child; empty means the children alone
    )""",
    """CREATE TABLE steps (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        previous INTEGER REFERENCES steps DEFERRABLE INITIALLY DEFERRED,
        number INTEGER NOT NULL,
        run TEXT NOT NULL,         -- the run that made it, which its branches may outlive
        lane TEXT NOT NULL DEFAULT 'main',
        follows INTEGER,           -- the number of the step before it in its lane
        exact INTEGER NOT NULL DEFAULT 1, -- 0: rebuilt from a log
        lacks_parts INTEGER NOT NULL DEFAULT 0, -- 1: the model saw more than the log holds
        model INTEGER NOT NULL,    -- content: protocol, address, name, settings
        edits INTEGER,             -- content
        request INTEGER,           -- content: the body that went to the provider
        whole_request INTEGER,     -- content: the same uncompressed and with its whole history, where it was not
        files INTEGER,             -- content: the workspace's top folder when the request was made
        request_headers INTEGER,   -- content, without credentials
        response INTEGER,          -- content: the body that came back
        response_headers INTEGER,  -- content
        agent_request INTEGER,     -- content: what a proxied agent sent, with its whole history, where that differs
        agent_response INTEGER,    -- content: what a proxied agent got, where that differs
        reply INTEGER,             -- content
        input_tokens INTEGER,
        output_tokens INTEGER,
        cached_tokens INTEGER,
        cache_write_tokens INTEGER,
        reasoning_tokens INTEGER,
        cost REAL,
        started_at REAL NOT NULL,
        first_byte_at REAL,
        ended_at REAL
    )""",
    "CREATE INDEX steps_previous ON steps (previous)",
    """CREATE TABLE attempts (
        id INTEGER PRIMARY KEY,
        step INTEGER NOT NULL REFERENCES steps ON DELETE CASCADE,
        status INTEGER,
        error TEXT NOT NULL,
        response INTEGER,          -- content
        started_at REAL NOT NULL,
        ended_at REAL NOT NULL,
        retry_in REAL
    )""",
    "CREATE INDEX attempts_step ON attempts (step)",
    """CREATE TABLE calls (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        step INTEGER NOT NULL REFERENCES steps ON DELETE CASCADE,
        proposal INTEGER NOT NULL, -- content: the provider's id, the name and the arguments
        key TEXT NOT NULL,         -- the idempotency key
        decision INTEGER,          -- content
        progress TEXT,             -- JSON string: what it has reported while it runs
        result INTEGER,            -- content
        files INTEGER,             -- content: the workspace after it
        started_at REAL,
        ended_at REAL
    )""",
    "CREATE INDEX calls_step ON calls (step)",
    """CREATE TABLE actions (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        step INTEGER NOT NULL REFERENCES steps ON DELETE CASCADE,
        kind TEXT NOT NULL,
        details INTEGER NOT NULL,  -- content
        at REAL NOT NULL
    )""",
    "CREATE INDEX actions_step ON actions (step)",
    """CREATE TABLE approvals (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        call INTEGER NOT NULL REFERENCES calls ON DELETE CASCADE,
        run TEXT NOT NULL,
        state TEXT NOT NULL,       -- waiting, answered or withdrawn
        question INTEGER NOT NULL, -- content
        decision INTEGER,          -- content
        covers_trial INTEGER,      -- 1: the decision is for the same call in every run of the trial
        asked_at REAL NOT NULL,
        answered_at REAL
    )""",
    "CREATE INDEX approvals_call ON approvals (call)",
    "CREATE INDEX approvals_waiting ON approvals (run) WHERE state = 'waiting'",
    "CREATE INDEX approvals_for_trials ON approvals (run) WHERE covers_trial",
    """CREATE TABLE runs (
        sequence INTEGER PRIMARY KEY,
        id TEXT NOT NULL UNIQUE,
        parent TEXT REFERENCES runs (id),
        fork_step INTEGER,
        head INTEGER REFERENCES steps, -- its last step; the others follow from `previous`
        source TEXT NOT NULL,
        trial TEXT,
        arm INTEGER,               -- its place among its trial's arms
        import_key TEXT,           -- by which an imported run is known again
        title TEXT NOT NULL,
        note TEXT NOT NULL DEFAULT '',
        verdict TEXT,
        checks INTEGER,            -- content: what success means, for it and its branches
        trusts_checks INTEGER,     -- 1: they were saved here, and did not come from a file
        score TEXT,                -- JSON: what each check said
        dismissed TEXT,            -- JSON array: the keys of findings that a person has dismissed
        status TEXT NOT NULL,
        waiting_for TEXT,
        stop_reason TEXT,
        error TEXT,
        control TEXT NOT NULL,
        protocol TEXT NOT NULL,
        model_name TEXT NOT NULL,
        setup INTEGER NOT NULL,    -- content: the resolved agent, the task and a branch's edits
        files INTEGER,             -- content: the workspace as it was last seen
        original_files INTEGER,    -- content: the user's folder when a branch took its private copy
        starting_files INTEGER,    -- content: the workspace before a recorded command was launched
        exit_code INTEGER,
        receipt TEXT,              -- JSON: what a relaunch replayed
        created_at REAL NOT NULL,
        ended_at REAL,
        revision INTEGER NOT NULL DEFAULT 0,
        draft TEXT,                -- JSON string: the reply that is streaming in
        output_tail TEXT,          -- JSON string: the latest that a live command has printed
        output INTEGER             -- content: what it printed, once it has ended
    )""",
    "CREATE INDEX runs_parent ON runs (parent)",
    "CREATE INDEX runs_import_key ON runs (import_key) WHERE import_key IS NOT NULL",
    "CREATE INDEX runs_head ON runs (head)",
    "CREATE INDEX runs_revision ON runs (revision)",
    "CREATE INDEX runs_live ON runs (id) WHERE status IN ('running', 'waiting')",
    "CREATE INDEX runs_trial ON runs (trial) WHERE trial IS NOT NULL",
    """CREATE TABLE trials (
        sequence INTEGER PRIMARY KEY,
        id TEXT NOT NULL UNIQUE,
        run TEXT NOT NULL REFERENCES runs (id),
        kind TEXT NOT NULL,        -- trial or blame
        steps TEXT NOT NULL,       -- JSON array: where each arm forks
        design INTEGER NOT NULL,   -- content: the arms, the checks and the caps
        status TEXT NOT NULL,
        ending TEXT,
        error TEXT,
        is_cancelled INTEGER NOT NULL DEFAULT 0,
        import_key TEXT,
        created_at REAL NOT NULL,
        revision INTEGER NOT NULL DEFAULT 0
    )""",
    "CREATE INDEX trials_run ON trials (run)",
    "CREATE TABLE clock (revision INTEGER NOT NULL)",
    "INSERT INTO clock VALUES (0)",
    "CREATE TABLE marks (name TEXT PRIMARY KEY) WITHOUT ROWID",
)


def migrate(connection: sqlite3.Connection) -> None:
    from sqlite_utils import Database, Migrations  # Slow to import, and seldom needed.

    migrations = Migrations("turnscope")

    @migrations()
    def format_1(db: Database) -> None:
        for statement in _FORMAT_1:
            db.execute(statement)
        db.execute("PRAGMA user_version = 1")

    migrations.apply(Database(connection, execute_plugins=False))
