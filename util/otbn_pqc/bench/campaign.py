"""Spreads trials over all cores, and sums them up."""

import os
import signal
import statistics
import sys
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from importlib import resources

import yaml
from rich.console import Console
from rich.progress import track

from otbn_pqc.bench import mlkem
from otbn_pqc.bench.trial import Sample, Trial
from otbn_pqc.mlkem import PARAMETER_SETS as MLKEM_SETS

_RUNNERS: dict[str, Callable[[Trial], list[Sample]]] = dict.fromkeys(MLKEM_SETS, mlkem.run_trial)

_CHUNKS = 5000  # Each takes memory while it waits, but Ctrl-C must wait for those that run.


@dataclass(frozen=True)
class Row:
    parameter_set: str
    operation: str
    median_cycles: int
    paper_cycles: int
    wrong_outputs: int


def run_campaign(config: str, backend: str, iterations: int) -> list[Row]:
    trials = [Trial(name, i, config, backend) for i in range(iterations) for name in _RUNNERS]
    samples: dict[tuple[str, str], list[Sample]] = defaultdict(list)
    pool = ProcessPoolExecutor(len(os.sched_getaffinity(0)), initializer=_ignore_interrupts)
    try:
        results = track(
            pool.map(_run_trial, trials, chunksize=1 + len(trials) // _CHUNKS),
            f"Running on {config}",
            total=len(trials),
            console=Console(stderr=True),
            transient=True,
            disable=not sys.stderr.isatty(),
        )
        for trial, result in zip(trials, results, strict=True):
            for sample in result:
                samples[trial.parameter_set, sample.operation].append(sample)
    finally:
        pool.shutdown(cancel_futures=True)

    paper = yaml.safe_load(resources.files("otbn_pqc").joinpath("data", "paper.yml").read_bytes())
    return [
        Row(
            parameter_set=name,
            operation=operation,
            median_cycles=round(statistics.median(sample.cycles for sample in runs)),
            paper_cycles=paper["cycles"][config][name][operation],
            wrong_outputs=sum(not sample.correct for sample in runs),
        )
        for (name, operation), runs in samples.items()
    ]


def _run_trial(trial: Trial) -> list[Sample]:
    return _RUNNERS[trial.parameter_set](trial)


def _ignore_interrupts() -> None:
    """Ctrl-C reaches the workers too, but only their parent should answer it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
