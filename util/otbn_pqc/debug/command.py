"""`otbn debug`: its options, and where its commands come from."""

import io
import sys
from contextlib import suppress
from typing import Any

import click

from otbn_isa.files import MIB, or_stdin, read_text
from otbn_pqc.debug.session import Session
from otbn_pqc.debug.shell import Shell
from otbn_pqc.subject import load_subject, subject_options

_SCRIPT_LIMIT = 16 * MIB


@click.command("debug")
@click.option(
    "-x", "--command", "scripts", metavar="FILE", multiple=True, help="Execute this script."
)
@click.option(
    "-ex", "--ex", "commands", metavar="COMMAND", multiple=True, help="Execute this, after scripts."
)
@click.option("-batch", "--batch", is_flag=True, help="Leave after those.")
@subject_options
def debug_command(
    scripts: tuple[str, ...],
    commands: tuple[str, ...],
    batch: bool,
    **options: Any,
) -> None:
    """Step through a program, with the commands of gdb."""
    if options["backend"] not in ("native", "python"):
        raise click.UsageError("the debugger needs --backend native or python")
    texts = [(path, read_text(or_stdin(path), _SCRIPT_LIMIT)) for path in scripts]
    subject = load_subject(**options)
    shell = Shell(Session(subject))
    batch = batch or not sys.stdin
    at_terminal = not batch and sys.stdin.isatty()
    with suppress(EOFError):
        if at_terminal:
            click.echo(
                f"{subject.name} on {shell.context.session.program.config.name}. Try `help`."
            )
            shell.execute("frame")
        with suppress(*[KeyboardInterrupt] * at_terminal):
            for path, text in texts:
                shell.run_script(path, text.split("\n"), keeps_going=False)
            shell.run_script("-ex", commands, keeps_going=True)
        if at_terminal:
            # Importing readline can write to standard output, which a script's reader would see.
            from otbn_pqc.debug.terminal import converse

            converse(shell)
            return
        if not batch:
            lines = io.TextIOWrapper(sys.stdin.buffer, encoding="utf-8-sig", errors="replace")
            shell.run_script("<stdin>", lines, keeps_going=True)
    sys.exit(shell.status)
