"""The classic agents, in a world of squares to clean."""

from typing import Any

from turnscope.practice.rules import PracticeModel
from turnscope.practice.vacuum.learners import GREEDY, LEARNING, PATROL
from turnscope.practice.vacuum.mappers import GOAL, MODEL_BASED, UTILITY
from turnscope.practice.vacuum.reflexes import BLIND, COIN, REFLEX

MODELS: dict[str, PracticeModel[Any]] = {
    "vacuum-reflex": REFLEX,
    "vacuum-blind": BLIND,
    "vacuum-coin": COIN,
    "vacuum-model": MODEL_BASED,
    "vacuum-goal": GOAL,
    "vacuum-utility": UTILITY,
    "vacuum-patrol": PATROL,
    "vacuum-greedy": GREEDY,
    "vacuum-learning": LEARNING,
}
