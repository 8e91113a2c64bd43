"""What all commands share: the options that name a machine, errors, and the exit status."""

import os
import sys
from collections.abc import Iterable
from typing import NoReturn

import click

from otbn_isa.config import all_configs, get_config
from otbn_isa.errors import InputError

EXIT_FAILED = 1
EXIT_BAD_INPUT = 2
EXIT_INTERRUPTED = 130
EXIT_BROKEN_PIPE = 141  # What a shell reports for SIGPIPE.

config_option = click.option(
    "--config",
    type=click.Choice(list(all_configs()), case_sensitive=False),
    default=get_config().name,
    show_default=True,
    help="The machine.",
)
file_config_option = click.option(
    "--config",
    type=click.Choice(list(all_configs()), case_sensitive=False),
    help=f"The machine.  [default: the one that the file was built for, or {get_config().name}]",
)
extension_option = click.option(
    "--extension",
    "extensions",
    metavar="YAML",
    multiple=True,
    help="Add the instructions that this file describes. Repeatable.",
)


def stream(texts: Iterable[str]) -> None:
    """Print each as it comes, and end quietly if the reader leaves, as `head` does."""
    try:
        try:
            sys.stdout.writelines(texts)
        finally:
            sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes at exit.
        sys.exit(EXIT_BROKEN_PIPE)


def fail(message: object, status: int = EXIT_FAILED) -> NoReturn:
    click.echo(f"otbn: {' '.join(str(message).splitlines())}", err=True)
    sys.exit(status)


def run_command(command: click.Command, prog_name: str = "otbn") -> NoReturn:
    """Run a command, and turn bad usage or input into one line on standard error."""
    try:
        sys.exit(command.main(prog_name=prog_name, standalone_mode=False))
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        sys.exit(EXIT_BAD_INPUT)
    except click.ClickException as error:
        fail(error.format_message(), EXIT_BAD_INPUT)
    except (InputError, OSError) as error:
        fail(error, EXIT_BAD_INPUT)
    except click.Abort:
        fail("interrupted", EXIT_INTERRUPTED)
