"""The figures that others have published for our machines."""

from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple

from otbn_pqc.bench.names import row_of
from otbn_pqc.bench.results import Summary
from otbn_pqc.bench.trial import load_data

_PAPERS_FASTEST = "extpp"


class Publication(NamedTuple):
    kind: str  # "paper" or "thesis".
    name: str
    entries: dict[str, Any]

    @property
    def machines(self) -> list[str]:
        return list(self.entries["kernels"])

    def figure(self, *keys: str) -> Any:
        """By table, machine, parameter set and operation. None where it gives none."""
        entry: Any = self.entries
        for key in keys:
            if (entry := entry.get(key)) is None:
                break
        return entry

    def cycles(self, machine: str, ours: Summary) -> int | None:
        """Of the same operation or kernel."""
        table, series = "kernels" if ours.is_kernel else "cycles", ours.series
        cycles: int | None = self.figure(table, machine, series.parameter_set, series.operation)
        return cycles


@cache
def paper() -> Publication:
    return Publication("paper", "The paper", load_data("paper.yml"))


@cache
def theses() -> list[Publication]:
    return [Publication("thesis", *each) for each in load_data("theses.yml").items()]


def what_ifs() -> list[str]:
    """The machines with changed timing that a thesis has figures for."""
    return [each for thesis in theses() for each in thesis.machines if each != row_of(each)]


def publication_of(config: str) -> Publication | None:
    """The one that has this very machine."""
    return next((each for each in (paper(), *theses()) if config in each.machines), None)


def theses_of(configs: Iterable[str]) -> list[Publication]:
    present = set(configs)
    return [thesis for thesis in theses() if present.intersection(thesis.machines)]


def published_cycles(ours: Summary) -> int | None:
    """Of the same operation or kernel, on the very same machine."""
    publication = publication_of(ours.series.config)
    return publication.cycles(ours.series.config, ours) if publication else None


def yardstick(config: str) -> tuple[Publication, str]:
    """The nearest published machine: the same, the same but for timing, or the paper's fastest."""
    for machine in (config, row_of(config)):
        if publication := publication_of(machine):
            return publication, machine
    return paper(), _PAPERS_FASTEST


def paper_cycles(ours: Summary) -> int | None:
    """Always the paper's: on the same row of the table of configurations, or on its fastest."""
    row = row_of(ours.series.config)
    return paper().cycles(row if row in paper().machines else _PAPERS_FASTEST, ours)
