"""Models that choose by chance, for trials."""

from typing import Any

from turnscope.practice.rules import PracticeModel

MODELS: dict[str, PracticeModel[Any]] = {}
