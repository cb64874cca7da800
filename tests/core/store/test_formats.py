"""A store of each format opens whole. Beside each is what it held when it was written."""

import json
import shutil
from pathlib import Path

import pytest

import turnscope
from support.stored import contents
from turnscope.store.migrations import FORMAT


@pytest.mark.parametrize("number", range(1, FORMAT + 1))
def test_a_store_of_each_format_opens_whole_and_can_be_carried_on(number, home):
    fixture = Path(__file__).with_name(f"format_{number}.db")
    home.mkdir()
    shutil.copy(fixture, home / "turnscope.db")

    assert contents() == json.loads(fixture.with_suffix(".json").read_text())
    assert turnscope.resume("last", approve="all").status == "finished"


@pytest.mark.parametrize("number", range(1, FORMAT + 1))
def test_an_exported_file_of_each_format_opens_whole(number):
    def by_id(held):
        return {run["id"]: run for run in held["runs"]}, held["trials"]

    fixture = Path(__file__).with_name(f"format_{number}.turnscope")
    assert turnscope.import_logs(fixture).warnings == []
    assert by_id(contents()) == by_id(json.loads(fixture.with_suffix(".json").read_text()))
