"""Cycles of whole operations and of kernels."""

from collections.abc import Callable, Sequence
from functools import partial

from otbn_isa.config import rtl_configs
from otbn_pqc.bench.names import SCHEMES
from otbn_pqc.bench.results import Summary
from otbn_pqc.bench.rows import floor_of, paper_config
from otbn_pqc.report import charts
from otbn_pqc.report.document import Cell, Number, Panel, Section, Table
from otbn_pqc.report.markdown import literal
from otbn_pqc.report.measurements import SET_OPERATIONS, Measurements
from otbn_pqc.report.references import counterpart, paper

_KERNELS = {"ntt": "NTT", "intt": "Inverse NTT", "basemul": "Base multiplication"}


def speed_ups(data: Measurements, parameter_sets: Sequence[str]) -> Table:
    """The fastest machine against the paper's."""

    def cell(name: str, operation: str) -> Cell:
        if not (ours := data.get(data.fastest, name, operation)):
            return None
        theirs = paper("cycles", paper_config(data.fastest), name, operation)
        return Number(ours.median_cycles, paper=theirs, compare="speed-up")

    headings = ["Key generation", "Encapsulation, signing", "Decapsulation, verification"]
    rows = [[name, *(cell(name, each) for each in SET_OPERATIONS[name])] for name in parameter_sets]
    return Table(["Parameter set", *headings], rows).trimmed()


def summary(data: Measurements) -> Section:
    def panel(name: str, operation: str) -> Panel:
        cycles = {
            config: (ours.median_cycles, counterpart("cycles", ours))
            for config, ours in data.by_config(name, operation).items()
        }
        return Panel(f"{name} {operation}", partial(charts.paired_bars, cycles=cycles))

    return Section(
        "Summary",
        f"The charts show median cycles on each machine. The table has those of"
        f" {literal(data.fastest)}, each with its speed-up over the paper's"
        f" `{paper_config(data.fastest)}`.",
        speed_ups(data, list(SET_OPERATIONS)),
        [panel(*each) for each in data.featured],
        [("Our median cycles", charts.OURS), ("The paper's", charts.PAPER)],
    )


def scheme(data: Measurements, name: str, paper_table: int) -> Section:
    return Section(
        name,
        f"Median cycles, each also as a multiple of the figure in the paper's Table {paper_table}."
        " Ours include the final standard's input checks.",
        data.table(
            [each for each in data.operations if each[0].startswith(name)],
            lambda ours: Number(ours.median_cycles, paper=counterpart("cycles", ours)),
        ),
    )


def signing(data: Measurements) -> Section:
    figures: dict[str, Callable[[Summary], Cell]] = {
        "Mean cycles": lambda ours: Number(ours.mean_cycles),
        "Deviation": lambda ours: Number(ours.deviation_cycles),
        "Mean attempts": lambda ours: Number(ours.mean_attempts or 1, "{:.2f}"),
    }
    rows = [
        [name, label, *data.cells(name, "sign", cell)]
        for name in SET_OPERATIONS
        for label, cell in figures.items()
    ]
    return Section(
        "Signing",
        "Signing repeats until an attempt passes, so its time has a long tail. The mean is what"
        " many signatures cost.",
        Table(["Parameter set", "Figure", *data.configs], rows).trimmed(),
    )


def kernels(data: Measurements) -> Section:
    def cell(ours: Summary) -> Cell:
        return Number(ours.median_cycles, paper=counterpart("kernels", ours))

    rows = [
        [name, title, *data.cells(name, kernel, cell)]
        for name in SCHEMES
        for kernel, title in _KERNELS.items()
    ]
    return Section(
        "Kernels",
        "Cycles for one polynomial, each also as a multiple of the figure in the paper's Table 5."
        " Like the paper's, they go from memory to memory; ours include the call. On `base` and"
        " `kmac`, ML-DSA's product is left for the inverse NTT to reduce. On `max`, ML-KEM's"
        " product also decodes one operand.",
        Table(["Scheme", "Kernel", *data.configs], rows).trimmed(),
    )


def floor(data: Measurements) -> Section:
    configs = [name for name, config in rtl_configs().items() if "kmac" in config.extensions]
    rows: list[list[Cell]] = []
    for name, operation in data.operations:
        if runs := {c: run for c, run in data.by_config(name, operation).items() if c in configs}:
            distances = {c: Number(r.mean_cycles / floor_of(r), "{:.2f}×") for c, r in runs.items()}
            *_, fastest = runs.values()
            rows.append([name, operation, Number(floor_of(fastest)), *map(distances.get, configs)])
    return Section(
        "The Keccak floor",
        "The standards fix how many Keccak permutations an operation needs, and the KMAC core takes"
        " 96 cycles for each. No machine with one such core can beat that floor on average. Each"
        " machine's column is its mean over the floor. Signing's floor counts one expansion of the"
        " matrix, and the attempts that these runs took.",
        Table(["Parameter set", "Operation", "Floor, cycles", *configs], rows).trimmed(),
    )
