"""Runs an Ibex program on the SoC, prints its console, and fails unless its main returns 0."""

import sys

import click

from otbn_isa.command_line import run_command
from pqc_soc.soc import MAX_CYCLES, Soc, SocError


@click.command(help=__doc__)
@click.option("--max-cycles", type=click.IntRange(min=1), default=MAX_CYCLES)
@click.argument("elf")
def main(elf: str, max_cycles: int) -> None:
    soc = Soc(elf)
    try:
        status = soc.run(max_cycles)
    except SocError as error:
        sys.exit(f"FAILED: {error}")
    finally:
        click.echo(soc.console, nl=False)
    if status is None:
        sys.exit("FAILED: the program yields to the host, so it needs a Python test")
    if status:
        sys.exit(f"FAILED: the program exited with status {status}")
    click.echo(f"PASSED in {soc.cycles:,} cycles")


if __name__ == "__main__":
    run_command(main)
