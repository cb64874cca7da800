"""Models that play the parts of the loop patterns."""

from typing import Any

from turnscope.practice.rules import PracticeModel

MODELS: dict[str, PracticeModel[Any]] = {}
