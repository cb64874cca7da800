"""Listing Turnscope among a Linux desktop's applications."""

import re
import sys
from pathlib import Path

import platformdirs

from turnscope import paths
from turnscope.disk import write_file

ICON = paths.RESOURCES / "icons" / "turnscope.svg"


def install_desktop_entry() -> Path:
    """For this user, and for the Python that is running."""
    data, template = platformdirs.user_data_path(), (paths.RESOURCES / "turnscope.desktop").read_text("utf-8")
    write_file(data / "icons" / "hicolor" / "scalable" / "apps" / ICON.name, ICON.read_bytes())
    entry = template.replace("Exec=turnscope", f"Exec={_quoted(sys.executable)} -m turnscope_gui")
    write_file(path := data / "applications" / "turnscope.desktop", entry.encode(errors="surrogateescape"))
    return path


def _quoted(argument: str) -> str:
    """It is unescaped twice: as a string, then as an argument."""
    escaped = re.sub(r'["`$\\]', r"\\\g<0>", argument)
    return '"' + escaped.replace("\\", "\\\\").replace("%", "%%") + '"'
