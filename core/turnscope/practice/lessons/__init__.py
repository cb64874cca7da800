"""The lessons' models."""

from typing import Any

from turnscope.practice.rules import PracticeModel

MODELS: dict[str, PracticeModel[Any]] = {}
