"""Figures that we did not measure."""

from typing import Any

from otbn_pqc.bench.results import Summary
from otbn_pqc.bench.trial import load_data


def paper(*keys: str) -> Any:
    """An entry of paper.yml, or None where the paper gives none."""
    entry = load_data("paper.yml")
    for key in keys:
        if (entry := entry.get(key)) is None:
            break
    return entry


def peers() -> Any:
    return load_data("peers.yml")


def counterpart(table: str, ours: Summary) -> Any:
    """The paper's figure for the same machine and operation, or None."""
    return paper(table, ours.series.config, ours.series.parameter_set, ours.series.operation)
