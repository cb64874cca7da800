"""The command that lists a run's findings."""

import click

COMMANDS: tuple[click.Command, ...] = ()
