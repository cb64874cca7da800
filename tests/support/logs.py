"""Importing small logs that a test writes, and the public samples where they are at hand."""

import json
import os
from pathlib import Path

import pytest

import turnscope

CORPUS = Path(os.environ.get("TURNSCOPE_CORPUS", Path(__file__).parents[3] / "shared" / "corpus"))
needs_corpus = pytest.mark.skipif(
    not CORPUS.is_dir(), reason="set TURNSCOPE_CORPUS to a folder of logs with a manifest"
)


def as_lines(records):
    return "".join(json.dumps(record) + "\n" for record in records)


def imported(path, content):
    """Write text, bytes or one JSON value, import it, and return the report and its first run."""
    path.parent.mkdir(parents=True, exist_ok=True)
    text = content if isinstance(content, str | bytes) else json.dumps(content)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    report = turnscope.import_logs(path)
    return report, turnscope.show(report.runs[0])


def seen(run, step):
    """What the model saw, as (kind, text) pairs."""
    return [(block.kind, block.text) for block in turnscope.blocks(run, step)]
