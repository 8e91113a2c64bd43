"""`otbn run`: runs a user's program."""

import json
import os
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import click

from otbn_isa import InputError
from otbn_isa.build import build
from otbn_isa.command_line import fail, file_config_option
from otbn_isa.commands import source_options
from otbn_isa.files import or_stdin, refuse_overwrite
from otbn_pqc.backends import SOC
from otbn_pqc.options import backend_option, json_option
from otbnsim import Program, Simulator
from otbnsim.simulator import MAX_CYCLES


@click.command("run")
@file_config_option
@backend_option
@json_option
@click.option(
    "--max-cycles",
    type=click.IntRange(1, (1 << 63) - 1),
    metavar="N",
    default=MAX_CYCLES,
    help=f"Give up after this many cycles.  [default: {MAX_CYCLES:,}]",
)
@click.option("--waves", metavar="FILE", help="Write every signal as VCD. Needs --backend rtl.")
@source_options
@click.option("--cpp", is_flag=True, help="Run the C preprocessor first.")
@click.argument("files", metavar="SRC... | ELF", nargs=-1, required=True)
def run_program_command(
    config: str | None,
    backend: str,
    as_json: bool,
    max_cycles: int,
    waves: str | None,
    include_dirs: tuple[str, ...],
    symbols: dict[str, int],
    cpp: bool,
    files: tuple[str, ...],
) -> None:
    """Run a program, and print its cycles and registers."""
    if backend == SOC:
        raise click.UsageError(
            "--backend soc runs only ML-KEM and ML-DSA, through the C API: use --backend rtl, "
            "or call the program from an ibex_test (docs/soc.md)"
        )
    if waves is not None:
        refuse_overwrite(waves, [*files])
    program = load_program(files, config, include_dirs, symbols, cpp)
    simulator = Simulator(program, backend=backend, waves=waves)
    result = simulator.run(max_cycles)
    registers = simulator.registers
    if as_json:
        report = {
            "cycles": result.cycles,
            "instructions": result.instructions,
            "err_bits": int(result.err_bits),
            "registers": {name: _hex(name, value) for name, value in registers.items()},
        }
        click.echo(json.dumps(report, indent=2))
    else:
        click.echo(f"cycles: {result.cycles:,}\ninstructions: {result.instructions:,}")
        for name, value in registers.items():
            if value:
                click.echo(f"{name:3} = {_hex(name, value)}")
    if result.fault:
        fail(result.fault)


def load_program(
    files: Sequence[str],
    config: str | None,
    include_dirs: Sequence[str],
    symbols: Mapping[str, int],
    cpp: bool,
) -> Program:
    files = list(map(or_stdin, files))
    if elf := next(filter(_is_meant_as_elf, files), None):
        if len(files) > 1:
            raise InputError(f"{elf}: give either one ELF file or source files")
        return Program(elf, config)
    with tempfile.TemporaryDirectory() as directory:
        linked = Path(directory, "program.elf")
        warnings = build(files, linked, config, include_dirs=include_dirs, symbols=symbols, cpp=cpp)
        for warning in warnings:
            click.echo(warning, err=True)
        try:
            return Program(linked)
        except InputError as error:  # The user has never heard of the temporary file.
            raise InputError(str(error).replace(str(linked), files[0])) from None


def _is_meant_as_elf(path: str) -> bool:
    if path.lower().endswith(".elf"):
        return True
    if os.path.isfile(path):  # A pipe can be read only once.
        with suppress(OSError), open(path, "rb") as file:
            return file.read(4) == b"\x7fELF"
    return False


def _hex(register: str, value: int) -> str:
    digits = {"x": 8, "f": 1}.get(register[0], 64)
    return f"0x{value:0{digits}x}"
