"""A short fault campaign."""

from collections import Counter
from functools import cache
from random import Random

import pytest

from hw.ip.otbn.dv.rtl_checks.faults import Experiment, Trial, Verdict
from hw.ip.otbn.dv.rtl_checks.state_groups import GROUPS, group_of
from hw.ip.otbn.dv.rtl_checks.workloads import mlkem


@cache
def experiment(config):
    return Experiment(mlkem(config, 512)[1])


@pytest.mark.parametrize("config", ["ext", "extpp"])
def test_a_flip_in_each_variable_corrupts_nothing_that_is_protected(config):
    encaps = experiment(config)
    verdicts = encaps.run(encaps.draw(Random(config), len(encaps.widths)))
    assert {trial.path for trial, _ in verdicts} == set(encaps.widths)
    silent = [trial for trial, verdict in verdicts if verdict == Verdict.SILENT]
    assert [trial for trial in silent if not group_of(trial.path).unprotected_because] == []
    counts = Counter(verdict for _, verdict in verdicts)
    assert min(counts[Verdict.DETECTED], counts[Verdict.HARMLESS]) > len(verdicts) / 4


def test_no_group_is_empty():
    assert {group_of(path) for path in experiment("ext").widths} == set(GROUPS)


def three_flips(path, phase):
    """In consecutive cycles, so that they meet every step of a read on the bus."""
    encaps = experiment("ext")
    middle = sum(encaps.phase_ends[phase : phase + 2]) // 2
    return {v for _, v in encaps.run([Trial(middle + i, f"u_otbn.{path}", i) for i in range(3)])}


@pytest.mark.parametrize(
    ("path", "phase", "verdict"),
    [
        ("u_core.u_specials.mod_q", 1, Verdict.DETECTED),
        ("u_core.u_flags.u_flags.u_value.q_o", 1, Verdict.DETECTED),
        ("u_core.u_start_stop.u_state.u_state_flop.q_o", 1, Verdict.DETECTED),
        ("u_core.u_urnd.xoshiro_q", 1, Verdict.HARMLESS),
        ("u_registers.insn_cnt_q", 1, Verdict.SILENT),
        ("u_bus.valid_q", 2, Verdict.HUNG),
    ],
)
def test_each_verdict_can_be_reached(path, phase, verdict):
    assert verdict in three_flips(path, phase)


def test_a_read_cannot_be_turned_to_another_word():
    paths = [path for path in experiment("ext").widths if "host_" in path]
    assert paths
    for path in paths:
        assert Verdict.SILENT not in three_flips(path.removeprefix("u_otbn."), 2)
