"""Models that choose by chance, for trials."""

from typing import Any

from turnscope.practice.noisy.counter import COUNTER
from turnscope.practice.noisy.guesser import GUESSER
from turnscope.practice.rules import PracticeModel

MODELS: dict[str, PracticeModel[Any]] = {"guesser": GUESSER, "counter": COUNTER}
