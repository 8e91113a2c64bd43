"""The command line that `otbn consttime` and otbn_consttime_test share."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import click

from otbn_isa import InputError
from otbn_isa.command_line import EXIT_FAILED
from otbnsim.cases.formats import read_settings, read_testcase
from otbnsim.consttime.report import MAX_CYCLES, check
from otbnsim.control_flow import routine_at
from otbnsim.program import Program

_OPTIONS = (
    click.option(
        "--secret",
        "secrets",
        metavar="NAME",
        multiple=True,
        help="A secret DMEM symbol or register.  [default: all but the registers of --set]",
    ),
    click.option(
        "--set",
        "settings",
        metavar="NAME=VALUE",
        multiple=True,
        help="Give a register or DMEM symbol a value in every run.",
    ),
    click.option("--subroutine", metavar="LABEL", help="Start here, and end when it returns."),
    click.option(
        "--ignore", metavar="LABEL", multiple=True, help="Pass over the leaks in this routine."
    ),
    click.option(
        "--max-cycles",
        type=click.IntRange(min=1),
        metavar="N",
        default=MAX_CYCLES,
        help=f"Give up a run after this many cycles.  [default: {MAX_CYCLES:,}]",
    ),
)


def check_options(command: Callable[..., Any]) -> Callable[..., Any]:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def check_and_print(
    program: Program,
    testcases: Sequence[str],
    secrets: Sequence[str],
    settings: Sequence[str],
    subroutine: str | None,
    ignore: Sequence[str],
    max_cycles: int,
) -> int:
    """Returns the exit status."""
    cases = {path: read_testcase(path) for path in _files(testcases)}
    common = read_settings(settings)
    ignored = {name: routine_at(program, program.symbol(name, "IMEM").address) for name in ignore}
    report = check(
        program, cases, secrets, subroutine=subroutine, common=common, max_cycles=max_cycles
    )
    for name, addresses in ignored.items():
        for pc, use in [key for key in report.leaks if key[0] in addresses]:
            del report.leaks[pc, use]
            click.echo(f"{program.source_line(pc) or hex(pc)}: ignored a leak in {name}")
    click.echo(report)
    return 0 if report.passed else EXIT_FAILED


def _files(paths: Sequence[str]) -> Iterator[str]:
    for path in paths:
        if not Path(path).is_dir():
            yield path
        elif files := sorted(Path(path).glob("*.hjson")):
            yield from map(str, files)
        else:
            raise InputError(f"{path}: a directory without any .hjson file")
