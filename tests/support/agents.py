"""Agent files for tests, whose tools log each call that really runs."""

import subprocess
import sys
import time

TOOLS = '''
import pathlib

def _log(line):
    with pathlib.Path(__file__).with_name("ran.log").open("a") as log:
        log.write(line + "\\n")

def temperature(city: str) -> str:
    """Get a city's temperature."""
    _log(f"temperature {city}")
    return f"4 C in {city}"

def pay(amount: int) -> str:
    """Send money."""
    _log(f"pay {amount}")
    return f"paid {amount}"
'''


class AgentFolder:
    def __init__(self, folder, url):
        folder.mkdir()
        self.folder, self.url = folder, url
        self.path, self.tools = folder / "agent.toml", folder / "tools.py"
        self.tools.write_text(TOOLS)
        self.write()

    def write(self, *, model="", tools="", permissions='default = "allow"', limits="", name="small", retries=0):
        self.path.write_text(
            f'system = "Be brief."\ntask = "How warm is Oslo?"\n'
            f'[model]\nbase_url = "{self.url}"\nname = "{name}"\nretries = {retries}\n{model}\n'
            f'[tools]\npython = "tools.py"\n{tools}\n[permissions]\n{permissions}\n[limits]\n{limits}\n'
        )
        return self.path

    def add_tools(self, source):
        self.tools.write_text(self.tools.read_text() + "\n" + source)

    @property
    def ran(self):
        log = self.folder / "ran.log"
        return log.read_text().splitlines() if log.exists() else []


def command(*arguments):
    return [sys.executable, "-m", "turnscope_gui", *map(str, arguments)]


def turnscope_process(*arguments, **options):
    """The real command, with no terminal."""
    return subprocess.run(command(*arguments), stdin=subprocess.DEVNULL, capture_output=True, timeout=60, **options)


def wait_for(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.01)
    return value
