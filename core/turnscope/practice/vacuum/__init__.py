"""The classic agents, in a world of squares to clean."""

from typing import Any

from turnscope.practice.rules import PracticeModel

MODELS: dict[str, PracticeModel[Any]] = {}
