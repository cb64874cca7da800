"""Runs to put on trial, most on models that choose by chance."""

from click.testing import CliRunner

import turnscope
from turnscope.cli import commands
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


def toolless(agent, **sections):
    """A run that starts no child process, and so is quick to repeat."""
    path = agent.write(**sections)
    path.write_text(path.read_text().replace('python = "tools.py"', ""))
    return turnscope.run(path)


def seed(number):
    DICE.seed(number)


def cli(*arguments):
    return CliRunner().invoke(commands(), list(map(str, arguments)), catch_exceptions=False)
