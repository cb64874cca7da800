"""Workload W(N): an 8 KB system prompt, five 1 KB tools, and N model calls that each add 3.2 KB of distinct text.

The text is the source of Python's standard library. It travels as a file, so that peers on another Python get the same.
"""

import json
import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

HERE = Path(__file__).parent
SYSTEM, DESCRIPTION, RESULT, TOOLS = 8000, 800, 3200, 5
TASK = "Read every page."


def material(steps):
    wanted, library = SYSTEM + TOOLS * DESCRIPTION + steps * RESULT, Path(os.__file__).parent
    files = (path for path in sorted(library.rglob("*.py")) if "site-packages" not in path.parts)
    text = ""
    while len(text) < wanted:
        text += next(files).read_text("ascii", "ignore")
    pages = text[SYSTEM + TOOLS * DESCRIPTION :]
    return {
        "model": f"pages-{steps}",
        "system": text[:SYSTEM],
        "task": TASK,
        "tools": {f"read_{each}": text[SYSTEM + each * DESCRIPTION :][:DESCRIPTION] for each in range(TOOLS)},
        "pages": [pages[each * RESULT : (each + 1) * RESULT] for each in range(steps)],
    }


class Workload:
    """Its folder holds the material, an agent file for our engine, and a store."""

    def __init__(self, folder, url, steps):
        self.folder, self.url, self.steps = folder, url, steps
        self.file, self.agent, self.home = folder / "material.json", folder / "agent.toml", folder / "home"
        made = material(steps)
        self.file.write_text(json.dumps(made))
        functions = [
            f"def {name}(page: int) -> str:\n    {description!r}\n    return _PAGES[page]\n"
            for name, description in made["tools"].items()
        ]
        opening = f"import json\n_PAGES = json.load(open({str(self.file)!r}))['pages']\n"
        (folder / "tools.py").write_text(opening + "".join(functions))
        self.agent.write_text(
            f"system = {json.dumps(made['system'])}\ntask = {json.dumps(TASK)}\n"
            f'[model]\nbase_url = "{url}"\nname = "{made["model"]}"\n'
            f'[tools]\npython = "tools.py"\n[permissions]\ndefault = "allow"\n[limits]\nsteps = {steps}\n'
        )

    @property
    def outside_agent(self):
        return [sys.executable, str(HERE / "agent.py"), str(self.file)]

    def figures(self, command, **variables):
        """Run a program against the provider, and return the JSON object that it prints."""
        environment = os.environ | {"OPENAI_BASE_URL": self.url, "TURNSCOPE_HOME": str(self.home)} | variables
        done = subprocess.run(command, env=environment, cwd=self.folder, capture_output=True, text=True, check=False)
        lines = [line for line in done.stdout.splitlines() if line.startswith("{")]
        if done.returncode or not lines:
            sys.exit(f"{command} failed:\n{done.stdout[-2000:]}{done.stderr[-2000:]}")
        return json.loads(lines[-1])


@contextmanager
def workload(steps):
    serving = subprocess.Popen([sys.executable, HERE / "provider.py"], stdout=subprocess.PIPE, text=True)
    with serving, tempfile.TemporaryDirectory() as folder:
        try:
            yield Workload(Path(folder), serving.stdout.readline().strip(), steps)
        finally:
            serving.kill()


def size_of(folder):
    return sum(path.stat().st_size for path in Path(folder).rglob("*") if path.is_file())
