import os
import subprocess

import pytest

from support.agents import AgentFolder, command
from support.server import Server
from turnscope.store import Store

# Set TURNSCOPE_TEST_PLATFORM=xcb to watch the window tests.
os.environ["QT_QPA_PLATFORM"] = os.environ.get("TURNSCOPE_TEST_PLATFORM", "offscreen")
os.environ["PYTHON_KEYRING_BACKEND"] = "keyring.backends.fail.Keyring"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("TURNSCOPE_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def store(home):
    with Store(home) as opened:
        yield opened


@pytest.fixture
def server():
    started = Server()
    yield started
    started.stop()


@pytest.fixture
def agent(tmp_path, server):
    return AgentFolder(tmp_path / "agent", server.url)


@pytest.fixture
def spawn():
    """Start the real command in the background; it is ended with the test."""
    processes = []

    def start(*arguments, **options):
        streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        processes.append(subprocess.Popen(command(*arguments), **streams | options))
        return processes[-1]

    yield start
    for process in processes:
        with process:
            process.kill()
