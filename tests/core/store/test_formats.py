"""A store of each format opens whole. Beside each is what it held when it was written."""

import hashlib
import json
import shutil
from pathlib import Path

import pytest

import turnscope
from turnscope.store.migrations import FORMAT


@pytest.mark.parametrize("number", range(1, FORMAT + 1))
def test_a_store_of_each_format_opens_whole_and_can_be_carried_on(number, home):
    fixture = Path(__file__).with_name(f"format_{number}.db")
    home.mkdir()
    shutil.copy(fixture, home / "turnscope.db")

    runs = [turnscope.show(run) for run in turnscope.runs()]
    assert [
        {
            **run.model_dump(include={"id", "parent", "status", "answer"}),
            "results": [call.result for step in run.steps for call in step.tool_calls],
            "edits": [len(step.edits) for step in run.steps],
            "requests": hashlib.sha256(b"".join(turnscope.request(run, s.number) for s in run.steps)).hexdigest(),
        }
        for run in runs
    ] == json.loads(fixture.with_suffix(".json").read_text())
    assert turnscope.resume(runs[0], approve="all").status == "finished"
