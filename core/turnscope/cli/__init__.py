"""The `turnscope` command, less `open`, which the window's package adds."""

import io
import os
import sys
from typing import Any

import click

from turnscope.cli import exchange, files, findings, keeping, reading, recording, rescuing, running, searching, trials
from turnscope.trajectory.base import TurnscopeError
from turnscope.trajectory.text import visible
from turnscope.version import __version__


class BadInput(click.ClickException):
    exit_code = 2


class Commands(click.Group):
    def invoke(self, context: click.Context) -> Any:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):  # Recorded text may not fit the terminal's encoding.
                stream.reconfigure(errors="backslashreplace")
        try:
            return super().invoke(context)
        except TurnscopeError as error:
            raise BadInput(visible(str(error))) from error
        except BrokenPipeError:  # The reader, such as `head`, has all that it wants.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return None


def commands(**options: Any) -> click.Group:
    group = Commands(
        "turnscope",
        [
            *(running.run, running.fork, running.resume),
            *(reading.runs, reading.show, reading.request, reading.diff),
            *(files.files, files.apply, recording.record, recording.proxy),
            *(exchange.import_logs, exchange.export, rescuing.rescue),
            *(*findings.COMMANDS, *searching.COMMANDS, *trials.COMMANDS, *keeping.COMMANDS),
        ],
        help="A debugger for AI agents. With no command, opens the window.\n\n"
        "RUN is an id, a unique prefix of one, or `last`.",
        context_settings={"help_option_names": ["-h", "--help"]},
        **options,
    )
    return click.version_option(__version__, message="turnscope %(version)s")(group)
