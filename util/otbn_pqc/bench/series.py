"""Tells programs apart, so that a campaign resumes at any commit that has not changed its own."""

import hashlib
from datetime import UTC, datetime

from otbn_pqc.apps import Outputs
from otbn_pqc.bench.commit import current_commit, current_sources
from otbn_pqc.bench.results import Series
from otbn_pqc.bench.store import Part
from otbn_pqc.bench.trial import Trial, parts_of
from otbn_pqc.bench.workloads import run_trial
from otbnsim.parts import TOP_LEVEL
from otbnsim.simulator import DEFAULT_BACKEND


def describe_series(trial: Trial, operation: str) -> tuple[Series, list[Part]]:
    """By one run, whose inputs and backend are the same for every series."""
    reference = Trial(trial.config, DEFAULT_BACKEND, trial.parameter_set, iteration=0)
    sample = run_trial(reference, [operation])[operation]
    outputs, counts = sample.outputs, sample.counts()
    assert outputs
    assert counts
    program = outputs.simulator.program
    costs = zip(parts_of(program).names, counts[::2], counts[1::2], strict=True)
    parts = [Part(label or TOP_LEVEL, group, *cost) for (label, group), *cost in costs]
    # That run cannot show a change in hardware or firmware, so for those every edit counts.
    machine = "" if trial.backend == DEFAULT_BACKEND else current_sources()
    identity = (program.code, program.data, list(map(tuple, parts)), machine)
    series = Series(
        config=trial.config,
        backend=trial.backend,
        parameter_set=trial.parameter_set,
        operation=operation,
        seed=trial.seed,
        fingerprint=hashlib.sha256(repr(identity).encode()).hexdigest(),
        git_commit=current_commit(),
        last_used=datetime.now(UTC).isoformat(timespec="microseconds"),
        code_bytes=len(program.code),
        constant_bytes=len(program.data),
        io_bytes=_io_bytes(outputs),
    )
    return series, parts


def _io_bytes(outputs: Outputs) -> int:
    """Buffers may overlap, as ek and dk do."""
    addresses: set[int] = set()
    for symbol, size in outputs.transferred.items():
        start = outputs.simulator.program.symbol(symbol).address
        addresses.update(range(start, start + size))
    return len(addresses)
