"""`otbn consttime`: checks a user's program for leaks."""

from typing import Any

import click

from otbn_isa.command_line import file_config_option
from otbn_isa.commands import source_options
from otbn_pqc.options import cpp_option, timing_option
from otbn_pqc.run import load_program
from otbnsim.consttime.options import check_and_print, check_options


@click.command("consttime")
@file_config_option
@timing_option
@check_options
@click.option(
    "--testcase",
    "testcases",
    metavar="FILE",
    multiple=True,
    help="Run on these Hjson inputs and check the outputs; a directory stands for its files.",
)
@source_options
@cpp_option
@click.argument("files", metavar="SRC... | ELF", nargs=-1, required=True)
def consttime_command(
    config: str | None,
    timing: dict[str, int],
    include_dirs: tuple[str, ...],
    symbols: dict[str, int],
    cpp: bool,
    files: tuple[str, ...],
    **options: Any,
) -> int:
    """Run a program, and report branches and addresses that depend on a secret."""
    return check_and_print(
        load_program(files, config, timing, include_dirs, symbols, cpp), **options
    )
