"""The commands that repeat a fork to find out what matters."""

import click

COMMANDS: tuple[click.Command, ...] = ()
