"""A database's figures, arranged for look-up."""

from collections.abc import Callable, Iterable

from otbn_isa.config import all_configs
from otbn_isa.errors import InputError
from otbn_isa.files import StrPath
from otbn_pqc.bench.names import SCHEMES
from otbn_pqc.bench.results import Summary, read_summaries, read_totals
from otbn_pqc.report.document import Cell, Table
from otbn_pqc.report.synthesis import Synthesis

SET_OPERATIONS = {name: operations for sets, operations in SCHEMES.values() for name in sets}

# The sets that stand for their schemes, as in the paper's figures.
FEATURED_SETS = ("ML-KEM-768", "ML-DSA-65")


def in_order(names: Iterable[str], known: Iterable[str]) -> list[str]:
    """Each name once. Those that this release does not know come last."""
    present = set(names)
    ordered = [name for name in known if name in present]
    return ordered + sorted(present.difference(ordered))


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
        self.configs = in_order((config for config, _, _ in self.summaries), all_configs())
        self.operations = [
            (name, operation)
            for name, operations in SET_OPERATIONS.items()
            for operation in operations
            if self.by_config(name, operation)
        ]
        # The table of configurations ends with the fastest.
        timed = {config for each in self.operations for config in self.by_config(*each)}
        self.fastest = [self.configs[0], *(c for c in all_configs() if c in timed)][-1]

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
        measured = [name for name, _ in self.operations]
        chosen: list[str] = []
        for featured, (sets, _) in zip(FEATURED_SETS, SCHEMES.values(), strict=True):
            chosen += [name for name in (featured, *sets) if name in measured][:1]
        return [(name, operation) for name, operation in self.operations if name in chosen]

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
