"""The published results must be those of today's code."""

import json
from functools import cache
from pathlib import Path

import pytest

from otbn_pqc.bench.campaign import rerun
from otbn_pqc.bench.series import describe_series
from otbn_pqc.bench.trial import Trial
from otbn_pqc.report.publish import everything

RECORD = json.loads(Path("docs/results/cycles.json").read_text())
CONFIGS = list(dict.fromkeys(entry["series"][0] for entry in RECORD))
REMEDY = "The published results are stale: see docs/performance.md#reproducing-the-figures"


def test_every_operation_and_kernel_is_recorded():
    assert [tuple(entry["series"]) for entry in RECORD if entry["cycles"]] == everything(), REMEDY


@pytest.mark.parametrize("config", CONFIGS)
def test_the_first_iterations_take_the_published_cycles(config):
    run = cache(rerun)
    published, now = {}, {}
    for entry in RECORD:
        machine, name, operation = entry["series"]
        for iteration, cycles in entry["cycles"].items() if machine == config else ():
            key = name, operation, iteration
            published[key] = cycles
            now[key] = run(config, name, int(iteration), entry["seed"])[operation]
    assert now == published, REMEDY


@pytest.mark.parametrize("config", CONFIGS)
def test_the_programs_and_their_groups_are_the_published_ones(config):
    for entry in RECORD:
        machine, name, operation = entry["series"]
        if machine == config:
            series, _ = describe_series(Trial(config, "native", name, iteration=0), operation)
            assert series.fingerprint == entry["fingerprint"], REMEDY
