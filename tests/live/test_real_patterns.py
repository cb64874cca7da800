"""Routing and Reflexion on a real model. Add `-s` to read what it wrote."""

import os

import pytest

import turnscope
from turnscope import ReplaceText

URL = os.environ.get("TURNSCOPE_LIVE_URL")
pytestmark = [
    pytest.mark.skipif(not URL, reason="set TURNSCOPE_LIVE_URL to a Chat Completions server"),
    pytest.mark.timeout(900),
]

ROUTING = """
system = "You work at a shop's help desk."
task = "I was charged twice."
[pattern]
kind = "routing"
stages = [
  { name = "billing", when = "charges and refunds", prompt = "Reply in five words." },
  { name = "delivery", when = "late or lost parcels", prompt = "Reply in five words." },
  { name = "other", when = "anything else", prompt = "Reply in five words." },
]
"""
REFLEXION = """
system = "Be brief."
task = "What is the capital of France?"
[verify]
json_schema = { type = "object" }
[pattern]
kind = "reflexion"
rounds = 2
"""


def run(folder, agent):
    key = os.environ.get("TURNSCOPE_LIVE_KEY_ENV")
    (folder / "agent.toml").write_text(
        f'{agent}[model]\nbase_url = "{URL}"\nname = "{os.environ.get("TURNSCOPE_LIVE_MODEL", "smollm2")}"\n'
        + (f'api_key_env = "{key}"\n' if key else "")
        + "settings = { temperature = 0, max_tokens = 40 }\n"
    )
    return told(turnscope.run(folder))


def told(report):
    for step in report.steps:
        print(step.number, step.lane, repr(step.text), [action.text for action in step.actions])
    assert report.status == "finished", report.error
    return report


def edit(report, step, opening, text):
    block = next(block for block in turnscope.blocks(report, step) if block.text.startswith(opening))
    return told(turnscope.fork(report, step, edits=[ReplaceText(block=block.id, text=text)]))


def test_the_route_follows_the_request(tmp_path):
    charged = run(tmp_path, ROUTING)
    lost = edit(charged, 1, "I was charged", "My parcel is lost.")
    assert ("billing" in charged.steps[1].lane, "delivery" in lost.steps[1].lane) == (True, True)


def test_reflexion_tries_again_with_its_note_and_follows_an_edited_one(tmp_path):
    first = run(tmp_path, REFLEXION)
    assert first.steps[1].text.strip() in "".join(block.text for block in turnscope.blocks(first, 3))
    note = 'Note 1 in your memory:\nReply with only a JSON object, as in {"city": "Rome"}.'
    branch = edit(first, 3, "Note 1", note)
    assert (branch.steps[-1].actions[-1].text, "Paris" in branch.answer) == ("Attempt 2 passed.", True)
