"""The commands that look for text."""

import click

COMMANDS: tuple[click.Command, ...] = ()
