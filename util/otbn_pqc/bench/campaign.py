"""Runs the trials, and sums them up."""

import statistics
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass

from otbn_pqc.bench import mldsa, mlkem
from otbn_pqc.bench.floor import floor_cycles
from otbn_pqc.bench.parallel import parallel_map
from otbn_pqc.bench.trial import Sample, Trial, load_data
from otbn_pqc.mldsa import PARAMETER_SETS as MLDSA_SETS
from otbn_pqc.mlkem import PARAMETER_SETS as MLKEM_SETS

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
            median_cycles=round(statistics.median(sample.cycles for sample in runs)),
            mean_cycles=round(statistics.mean(sample.cycles for sample in runs)),
            paper_cycles=paper[name][operation],
            floor_cycles=floor_cycles(name, operation, statistics.mean(s.attempts for s in runs)),
            wrong_outputs=sum(not sample.correct for sample in runs),
        )
        for (name, operation), runs in samples.items()
    ]


def _run_trial(trial: Trial) -> list[Sample]:
    return _RUNNERS[trial.parameter_set](trial)
