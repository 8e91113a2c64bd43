"""What `otbn profile` and `otbn debug` run: a user's program, or one of our operations."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, TypeVar

import click

from otbn_isa.command_line import config_option
from otbn_isa.commands import source_options
from otbn_isa.errors import located
from otbn_pqc.run import load_program
from otbnsim import Program, Simulator
from otbnsim.cases.formats import read_testcase
from otbnsim.simulator import BACKENDS, DEFAULT_BACKEND, MAX_CYCLES

_Command = TypeVar("_Command", bound=Callable[..., object])

_OPTIONS = (
    config_option,
    click.option(
        "--backend",
        type=click.Choice(list(BACKENDS), case_sensitive=False),
        default=DEFAULT_BACKEND,
        show_default=True,
        help="What executes the program.",
    ),
    click.option(
        "--max-cycles",
        type=click.IntRange(1, (1 << 63) - 1),
        metavar="N",
        default=MAX_CYCLES,
        help=f"Give up after this many cycles.  [default: {MAX_CYCLES:,}]",
    ),
    click.option("--testcase", metavar="FILE", help="Start from this Hjson test case's inputs."),
    source_options,
    click.option("--cpp", is_flag=True, help="Run the C preprocessor first."),
    click.argument("files", metavar="SRC... | ELF", nargs=-1, required=True),
)


class Subject(NamedTuple):
    name: str
    start: Callable[[], Simulator]  # Each call gives a new run, with its inputs written.
    max_cycles: int
    files: tuple[str, ...] = ()  # What the user named, which no output may replace.


def subject_options(command: _Command) -> _Command:
    """The command passes these on to `load_subject`."""
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def load_subject(
    *,
    config: str,
    backend: str,
    max_cycles: int,
    testcase: str | None,
    include_dirs: tuple[str, ...],
    symbols: dict[str, int],
    cpp: bool,
    files: tuple[str, ...],
) -> Subject:
    program = load_program(files, config, include_dirs, symbols, cpp)
    start = partial(_start_program, program, backend, testcase)
    return Subject(files[0], start, max_cycles, (*files, testcase) if testcase else files)


def _start_program(program: Program, backend: str, testcase: str | None) -> Simulator:
    simulator = Simulator(program, backend=backend)
    if testcase is not None:
        case = read_testcase(testcase)
        with located(testcase):
            case.start(simulator)
    return simulator
