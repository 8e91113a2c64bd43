"""Measures the cycles that each instruction of `max` saves.

The apps run with that instruction slowed to the length of a sequence that could take its place, so
whatever would still hide behind Keccak does not count.
"""

from collections.abc import Callable
from copy import copy
from dataclasses import replace
from functools import partial

import click
from rich import box
from rich.console import Console
from rich.table import Column, Table

from hw.ip.otbn.dv.rtl_checks.workloads import Workload, mldsa, mlkem
from otbnsim import Program, Simulator
from otbnsim.decode import Operation

# The cycles that an instruction's stand-in adds: one number, or those for 8S and for 16H.
Delays = dict[str, int | tuple[int, int]]

_REORDERING = "a bn.bfly that also zips or unzips"

_WITHOUT: dict[str, Delays] = {
    "bn.ld": {"bn.ld": 1},  # bn.lid
    "bn.sd": {"bn.sd": 1},  # bn.sid
    "bn.addv, bn.subv": {"bn.addv": 1, "bn.subv": 1},  # bn.add or bn.sub, and a mask or bias.
    "bn.addvm, bn.subvm": {"bn.addvm": 6, "bn.subvm": 6},  # A guard bit becomes a mask for q.
    "bn.shv": {"bn.shv": 1},  # bn.rshi and a mask.
    # Its multipliers serve all four. Without them, these would go through BN-MAC as on ext.
    "bn.mulvq": {"bn.mulvq": 11, "bn.mulvq.lo": 3, "bn.macvq": 12, "bn.bfly": 13},
    "bn.macvq": {"bn.macvq": 1},  # bn.mulvq and bn.addvm
    "bn.bfly": {"bn.bfly": 2, _REORDERING: 1},  # bn.mulvq, bn.addvm, bn.subvm; bn.zip
    "bn.zip, bn.unzip": {"bn.zip": 1, "bn.unzip": 1, _REORDERING: 2},  # bn.trn1 and bn.trn2
    # A shift and a bn.trn1 halve the fields' distance; a mask ends it. Packing also needs an OR.
    "bn.unpackv": {"bn.unpackv": (7, 9), "bn.cbd": 9},
    "bn.packv": {"bn.packv": (9, 12)},
    "bn.cbd": {"bn.cbd": 4},  # bn.unpackv, and sums of bits.
    "bn.keep": {"bn.keep": (3, 39)},  # Test and store; with 16H, nearly always close gaps too.
}


def _slowed(delays: Delays, program: Program) -> None:
    def slow(operation: Operation) -> Operation:
        delay = delays.get(operation.mnemonic, 0)
        cycles = delay if isinstance(delay, int) else delay[operation.operands["type"]]
        if operation.operands.get("order"):
            cycles += slow(operation._replace(mnemonic=_REORDERING, operands={})).cycles - 1
        return operation._replace(cycles=operation.cycles + cycles)

    program.operations = list(map(slow, program.operations))


def _with_the_papers_port(program: Program) -> None:
    program.operations = list(program.operations)  # Decoded while kmac_digest24 is still legal.
    extensions = tuple(name for name in program.config.extensions if name != "eager_kmac")
    program.config = replace(program.config, extensions=extensions)


def _cycles(workload: Workload, change: Callable[[Program], None] = lambda _: None) -> int:
    program = copy(workload.program)
    change(program)
    return workload.run_on(Simulator(program))


@click.command(help=__doc__)
def main() -> None:
    workloads = [*mlkem("max", 768), *mldsa("max", 65)]
    usual = [_cycles(workload) for workload in workloads]
    columns = (Column(workload.app, justify="right") for workload in workloads)
    table = Table("Cycles saved by", *columns, box=box.MARKDOWN)
    changes: dict[str, Callable[[Program], None]] = {
        name: partial(_slowed, delays) for name, delays in _WITHOUT.items()
    }
    for name, change in (changes | {"The eager port": _with_the_papers_port}).items():
        slower = (_cycles(workload, change) for workload in workloads)
        table.add_row(name, *(f"{a - b:,}" for a, b in zip(slower, usual, strict=True)))
    table.add_row("Cycles with all", *(f"{cycles:,}" for cycles in usual))
    Console(width=140).print(table)


if __name__ == "__main__":
    main()
