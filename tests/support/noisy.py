"""Runs of the practice models that choose by chance."""

import turnscope
from turnscope.practice.rules import DICE

CHECK_YOUR_WORK = "Check your work."


def guessed(folder):
    path = folder / "guesser.toml"
    path.write_text(
        'system = "Be brief."\ntask = "What is 17 × 23?"\n[model]\nprotocol = "practice"\nname = "guesser"\n', "utf-8"
    )
    return turnscope.run(path)


def miscounted(folder, steps, fault):
    """A run that skipped a number at step `fault`. Seven in ten resamples from there or earlier reach the goal."""
    path = folder / "counter.toml"
    path.write_text(
        f'[model]\nprotocol = "practice"\nname = "counter"\n[tools]\nbuiltin = ["notify_user"]\n'
        f'[permissions]\ndefault = "allow"\n[limits]\nsteps = {steps + 1}\n'
    )
    while True:
        run = turnscope.run(path, f"Count to {steps}. Step {fault} is slippery.")
        if run.answer == f"I reached {steps + 1}.":
            return run


def seed(number):
    DICE.seed(number)
