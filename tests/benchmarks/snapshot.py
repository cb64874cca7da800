"""A snapshot of 5,000 files with one change, against copying the folder.

python tests/benchmarks/snapshot.py
"""

import random
import shutil
import statistics
import tempfile
import time
from pathlib import Path

from turnscope.store import Store
from turnscope.trajectory.agent import Agent
from turnscope.trajectory.models import Model
from turnscope.trajectory.runs import Setup
from turnscope.workspace.folder import Workspace
from turnscope.workspace.snapshots import Snapshotter

FILES, PER_FOLDER, ROUNDS = 5000, 50, 9


def timed(action, *arguments):
    began = time.perf_counter()
    result = action(*arguments)
    return time.perf_counter() - began, result


def main(top):
    chance, project = random.Random(0), top / "project"
    files = [project / f"package{number // PER_FOLDER}" / f"module{number}.py" for number in range(FILES)]
    for file in files:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(chance.randbytes(2000).hex("\n", 30))
    (project / ".gitignore").write_text("*.log\nbuild/\ndist/\n*.egg-info\n")
    time.sleep(0.1)  # Files written in the last instant are read twice.

    with Store(top / "home") as store:
        agent = Agent(name="benchmark", model=Model(protocol="practice", name="refunds"))
        store.runs.create("run", "benchmark", Setup(agent=agent, task=""))
        snapshotter = Snapshotter(store, "run", Workspace(project, store.folder_of("run")))
        first, before = timed(snapshotter.take)
        snapshots, copies = [], []
        for number in range(ROUNDS):
            changed = chance.choice(files)
            changed.write_text(f"changed {number}")
            seconds, after = timed(snapshotter.take)
            assert [project / change.path for change in store.snapshots.changes(before, after)] == [changed]
            before = after
            snapshots.append(seconds)
            copies.append(timed(shutil.copytree, project, top / f"copy{number}")[0])
    snapshot, copy = statistics.median(snapshots), statistics.median(copies)
    print(f"copying: {copy * 1000:.0f} ms")
    print(f"a snapshot with one change: {snapshot * 1000:.0f} ms, {snapshot / copy:.3f} of copying")
    print(f"the first snapshot: {first * 1000:.0f} ms, {first / copy:.2f} of copying")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
