"""How often trials and blame are right, through the whole engine and store, on seeded practice models.

python tests/benchmarks/trials.py [idle | blame]
"""

import os
import statistics
import sys
import tempfile
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

import turnscope
from support.noisy import guessed, miscounted, seed

TRIALS, REPEAT = 200, 10
FAULTS, STEPS = 50, 20
ONE_AT_A_TIME = 1  # So that the seed alone decides every draw.


def idle(folder):
    verdicts = Counter()
    for number in range(TRIALS):
        os.environ["TURNSCOPE_HOME"] = str(folder / f"idle-{number}")
        seed(number)
        run = guessed(folder)
        found = turnscope.trial(run, 1, system="Be polite.", expect="391", repeat=REPEAT, concurrency=ONE_AT_A_TIME)
        verdicts[found.verdict] += 1
    wrong = TRIALS - verdicts["unclear"]
    print(f"An idle edit, {REPEAT} runs an arm: {wrong} of {TRIALS} trials gave a verdict. {dict(verdicts)}")
    return wrong <= 0.05 * TRIALS


def blame(folder):
    exact, spent, probed = 0, [], []
    for number in range(FAULTS):
        os.environ["TURNSCOPE_HOME"] = str(folder / f"blame-{number}")
        seed(number)
        fault = 1 + number % STEPS
        run = miscounted(folder, STEPS, fault)
        found = turnscope.blame(run, expect=f"reached {STEPS}.", concurrency=ONE_AT_A_TIME)
        exact += found.step == fault
        spent.append(found.runs)
        probed.append(len(found.probes))
        if found.step != fault:
            print(f"  fault at step {fault}: {found.verdict}, step {found.step}")
    print(
        f"Blame named the exact step in {exact} of {FAULTS} runs of {STEPS} steps. Runs spent: {sum(spent)} in all, "
        f"mean {statistics.fmean(spent):.1f}, {min(spent)} to {max(spent)}. "
        f"Steps probed: {statistics.fmean(probed):.1f}."
    )
    return exact >= 0.9 * FAULTS


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        met = [each(Path(scratch)) for each in (blame, idle) if each.__name__ in (sys.argv[1:] or [each.__name__])]
    sys.exit(not all(met))
