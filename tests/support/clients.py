"""Real SDKs, in environments of their own in which Turnscope is not installed."""

import subprocess
import sys
from pathlib import Path

from filelock import FileLock

from support.recorded import point_providers_at

CLIENTS = Path(__file__).parents[1] / "clients"
QUIET = {
    "DO_NOT_TRACK": "1",
    "ANTHROPIC_OPEN_TELEMETRY": "false",
    "OPENAI_AGENTS_DISABLE_TRACING": "true",
    "PYDANTIC_AI_NO_VERSION_CHECK": "1",
    "LANGSMITH_TRACING": "false",
    "LANGCHAIN_TRACING_V2": "false",
    "LANGGRAPH_CLI_NO_ANALYTICS": "1",
    "LITELLM_LOCAL_MODEL_COST_MAP": "True",
    "LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS": "True",
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "MSWEA_COST_TRACKING": "ignore_errors",
    "MSWEA_CONFIGURED": "true",
}


def environment_with(name):
    """The `bin` folder of one that has `tests/clients/NAME.txt`. It is kept beside our own for the next time."""
    requirements, folder = CLIENTS / f"{name}.txt", Path(sys.prefix, "clients", name)
    stamp = folder / "installed.txt"
    with FileLock(folder.with_suffix(".lock")):
        if not stamp.exists() or stamp.read_text() != requirements.read_text():
            subprocess.run([sys.executable, "-m", "venv", "--clear", folder], check=True)
            subprocess.run([folder / "bin" / "pip", "install", "--quiet", "--requirement", requirements], check=True)
            stamp.write_text(requirements.read_text())
    return folder / "bin"


def keep_local(url, monkeypatch):
    point_providers_at(url, monkeypatch)
    for name, value in QUIET.items():
        monkeypatch.setenv(name, value)
