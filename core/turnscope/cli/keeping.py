"""The commands that turn a fix into a lasting change or a test."""

import click

COMMANDS: tuple[click.Command, ...] = ()
