"""Runs the trials, and sums them up."""

import statistics
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from otbn_pqc.backends import SOC
from otbn_pqc.bench import mldsa, mlkem
from otbn_pqc.bench.floor import floor_cycles
from otbn_pqc.bench.parallel import parallel_map
from otbn_pqc.bench.trial import Sample, Trial, load_data
from otbn_pqc.parameter_sets import MLDSA_SETS, MLKEM_SETS

_RUNNERS: dict[str, Callable[[Trial], list[Sample]]] = {
    **dict.fromkeys(MLKEM_SETS, mlkem.run_trial),
    **dict.fromkeys(MLDSA_SETS, mldsa.run_trial),
}


@dataclass(frozen=True)
class Row:
    parameter_set: str
    operation: str
    median_cycles: int
    mean_cycles: int
    paper_cycles: int
    floor_cycles: int
    wrong_outputs: int
    median_ibex_cycles: int | None


def paper_config(config: str) -> str:
    """The paper's machine to compare with: the same one or, if it has none, its fastest."""
    return config if config in load_data("paper.yml")["cycles"] else "extpp"


def run_campaign(config: str, backend: str, iterations: int) -> list[Row]:
    trials = [
        Trial(name, iteration, iterations, config, backend)
        for iteration in range(iterations)
        for name in _RUNNERS
    ]
    results = parallel_map(_run_trial, trials, f"Running on {config}")
    samples: dict[tuple[str, str], list[Sample]] = defaultdict(list)
    for trial, result in zip(trials, results, strict=True):
        for sample in result:
            samples[trial.parameter_set, sample.operation].append(sample)

    paper = load_data("paper.yml")["cycles"][paper_config(config)]
    return [
        Row(
            parameter_set=name,
            operation=operation,
            median_cycles=round(statistics.median(sample.result.cycles for sample in runs)),
            mean_cycles=round(statistics.mean(sample.result.cycles for sample in runs)),
            paper_cycles=paper[name][operation],
            floor_cycles=floor_cycles(name, operation, statistics.mean(s.attempts for s in runs)),
            wrong_outputs=sum(not sample.correct for sample in runs),
            median_ibex_cycles=_median_ibex_cycles(runs),
        )
        for (name, operation), runs in samples.items()
    ]


def _median_ibex_cycles(runs: list[Sample]) -> int | None:
    cycles = [sample.result.ibex_cycles for sample in runs if sample.result.ibex_cycles]
    return round(statistics.median(cycles)) if cycles else None


@cache
def _load_apps(trial: Trial) -> None:
    """A call that loads its app takes longer, so each worker makes those calls beforehand."""
    _RUNNERS[trial.parameter_set](trial)


def _run_trial(trial: Trial) -> list[Sample]:
    if trial.backend == SOC:
        _load_apps(trial._replace(iteration=0))
    return _RUNNERS[trial.parameter_set](trial)
