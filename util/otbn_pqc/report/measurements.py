"""A database's figures, arranged for look-up."""

from collections.abc import Callable, Iterable

from otbn_isa.config import all_configs, rtl_configs
from otbn_isa.errors import InputError
from otbn_isa.files import StrPath
from otbn_pqc.bench.names import SCHEMES, in_table_order, row_of
from otbn_pqc.bench.results import Summary, read_summaries, read_totals
from otbn_pqc.report.document import Cell, Table
from otbn_pqc.report.synthesis import Synthesis

SET_OPERATIONS = {name: operations for sets, operations in SCHEMES.values() for name in sets}

# The sets that stand for their schemes, as in the paper's figures.
FEATURED_SETS = ("ML-KEM-768", "ML-DSA-65")


def is_simulator_only(config: str) -> bool:
    return row_of(config) in all_configs() and config not in rtl_configs()


class Measurements:
    """Any configuration, parameter set, operation or kernel may be missing."""

    def __init__(self, database: StrPath, synthesis: Synthesis | None = None) -> None:
        self.synthesis = synthesis
        self.summaries = {
            (each.series.config, each.series.parameter_set, each.series.operation): each
            for each in read_summaries(database)
        }
        if not self.summaries:
            raise InputError(f"{database}: holds no runs")
        series, self.wrong_outputs = read_totals(database)
        self.series_left_out = series - len(self.summaries)
        self.configs = in_table_order(config for config, _, _ in self.summaries)
        self.operations = [
            (name, operation)
            for name, operations in SET_OPERATIONS.items()
            for operation in operations
            if self.by_config(name, operation)
        ]
        timed = in_table_order(c for each in self.operations for c in self.by_config(*each))
        # What only the simulator has stays out of the headlines, unless nothing else ran.
        self.headliners = [config for config in timed if not is_simulator_only(config)] or timed
        # Of the machines with RTL, the table of configurations has the fastest last.
        built = [config for config in timed if config in rtl_configs()]
        self.fastest = built[-1] if built else (self.headliners or self.configs)[0]

    def get(self, config: str, parameter_set: str, operation: str) -> Summary | None:
        return self.summaries.get((config, parameter_set, operation))

    def by_config(self, parameter_set: str, operation: str) -> dict[str, Summary]:
        found = {config: self.get(config, parameter_set, operation) for config in self.configs}
        return {config: summary for config, summary in found.items() if summary}

    def in_reading_order(self) -> list[tuple[tuple[str, str, str], Summary]]:
        rows = dict.fromkeys([*self.operations, *(key[1:] for key in self.summaries)])
        return [((c, *row), each) for row in rows for c, each in self.by_config(*row).items()]

    @property
    def featured(self) -> list[tuple[str, str]]:
        """The operations of one measured parameter set of each scheme."""
        headlined = [
            each for each in self.operations if self.by_config(*each).keys() & self.headliners
        ]
        measured = [name for name, _ in headlined]
        chosen: list[str] = []
        for featured, (sets, _) in zip(FEATURED_SETS, SCHEMES.values(), strict=True):
            chosen += [name for name in (featured, *sets) if name in measured][:1]
        return [(name, operation) for name, operation in headlined if name in chosen]

    def repeats_its_row(self, config: str, parameter_set: str, operation: str) -> bool:
        """True if it changes only the timing of a machine that ran this too."""
        return config != row_of(config) and bool(self.get(row_of(config), parameter_set, operation))

    def cells(self, name: str, operation: str, cell: Callable[[Summary], Cell]) -> list[Cell]:
        """One for each configuration."""
        runs = self.by_config(name, operation)
        return [cell(runs[config]) if config in runs else None for config in self.configs]

    def table(
        self, operations: Iterable[tuple[str, str]], cell: Callable[[Summary], Cell]
    ) -> Table:
        """A row for each operation, and a column for each configuration."""
        rows = [[*each, *self.cells(*each, cell)] for each in operations]
        return Table(["Parameter set", "Operation", *self.configs], rows).trimmed()
