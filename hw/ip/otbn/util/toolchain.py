"""Entry point of the toolchain's commands alone, for the Bazel rules."""

import click

from otbn_isa.command_line import run_command
from otbn_isa.commands import COMMANDS

if __name__ == "__main__":
    run_command(click.Group(commands=COMMANDS))
