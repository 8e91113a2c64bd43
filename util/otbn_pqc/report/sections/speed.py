"""Cycles of whole operations."""

from collections.abc import Callable, Sequence
from functools import partial

from otbn_isa.config import all_configs
from otbn_pqc.bench.names import row_of
from otbn_pqc.bench.publications import yardstick
from otbn_pqc.bench.results import Summary
from otbn_pqc.bench.rows import floor_of
from otbn_pqc.report import charts
from otbn_pqc.report.document import Cell, Number, Panel, Section, Table
from otbn_pqc.report.markdown import literal
from otbn_pqc.report.measurements import SET_OPERATIONS, Measurements
from otbn_pqc.report.references import beside_counterpart, counterpart, thesis_notes


def speed_ups(data: Measurements, parameter_sets: Sequence[str]) -> Table:
    """The fastest machine against the nearest published one."""
    publication, machine = yardstick(data.fastest)

    def cell(name: str, operation: str) -> Cell:
        if not (ours := data.get(data.fastest, name, operation)):
            return None
        theirs = publication.cycles(machine, ours)
        return Number(
            ours.median_cycles, published=theirs, source=publication.kind, compare="speed-up"
        )

    headings = ["Key generation", "Encapsulation, signing", "Decapsulation, verification"]
    rows = [[name, *(cell(name, each) for each in SET_OPERATIONS[name])] for name in parameter_sets]
    return Table(["Parameter set", *headings], rows).trimmed()


def summary(data: Measurements) -> Section:
    def panel(name: str, operation: str) -> Panel:
        cycles = {
            config: (ours.median_cycles, counterpart("cycles", ours))
            for config, ours in data.by_config(name, operation).items()
            if config in data.headliners
        }
        return Panel(f"{name} {operation}", partial(charts.paired_bars, cycles=cycles))

    publication, machine = yardstick(data.fastest)
    return Section(
        "Summary",
        f"The charts show median cycles on each machine. The table has those of"
        f" {literal(data.fastest)}, each with its speed-up over the {publication.kind}'s"
        f" `{machine}`.",
        speed_ups(data, list(SET_OPERATIONS)),
        [panel(*each) for each in data.featured],
        [("Our median cycles", charts.OURS), (f"The {publication.kind}'s", charts.PAPER)],
    )


def scheme(data: Measurements, name: str, paper_table: int) -> Section:
    table = data.table(
        [each for each in data.operations if each[0].startswith(name)],
        lambda ours: beside_counterpart(ours.median_cycles, "cycles", ours),
    )
    return Section(
        name,
        "Median cycles, each also as a multiple of the figure published for the same machine, if"
        f" there is one. The paper's are in its Table {paper_table}. Ours include the final"
        f" standard's input checks.{thesis_notes(table.headings)}",
        table,
    )


def signing(data: Measurements) -> Section:
    figures: dict[str, Callable[[Summary], Cell]] = {
        "Mean cycles": lambda ours: beside_counterpart(ours.mean_cycles, "means", ours),
        "Deviation": lambda ours: beside_counterpart(ours.deviation_cycles, "deviations", ours),
        "Mean attempts": lambda ours: Number(ours.mean_attempts or 1, "{:.2f}"),
    }
    rows = [
        [name, label, *data.cells(name, "sign", cell)]
        for name in SET_OPERATIONS
        for label, cell in figures.items()
    ]
    table = Table(["Parameter set", "Figure", *data.configs], rows).trimmed()
    compared = any(isinstance(cell, Number) and cell.published for row in rows for cell in row)
    return Section(
        "Signing",
        "Signing repeats until an attempt passes, so its time has a long tail. The mean is what"
        " many signatures cost." + " The multiples are of the thesis's figures." * compared,
        table,
    )


def floor(data: Measurements) -> Section:
    with_kmac = [name for name, config in all_configs().items() if "kmac" in config.extensions]
    configs = [config for config in data.configs if row_of(config) in with_kmac]
    rows: list[list[Cell]] = []
    for name, operation in data.operations:
        if runs := {c: run for c, run in data.by_config(name, operation).items() if c in configs}:
            distances = {c: Number(r.mean_cycles / floor_of(r), "{:.2f}×") for c, r in runs.items()}
            fastest = runs.get(data.fastest) or next(iter(runs.values()))
            rows.append([name, operation, Number(floor_of(fastest)), *map(distances.get, configs)])
    return Section(
        "The Keccak floor",
        "The standards fix how many Keccak permutations an operation needs, and the KMAC core takes"
        " 96 cycles for each. No machine with one such core can beat that floor on average. Each"
        " machine's column is its mean over the floor. Signing's floor counts one expansion of the"
        " matrix, and the attempts that these runs took.",
        Table(["Parameter set", "Operation", "Floor, cycles", *configs], rows).trimmed(),
    )
