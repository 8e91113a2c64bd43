"""`--backend rtl`. This test has the models max and base_waves, and no others."""

import json
from pathlib import Path

import pytest

PROMPT = Path("util/tests/vectors/mlkem-edges.prompt.json").absolute()
WAVES = ("run", "--config", "base", "--backend", "rtl", "--waves")


def source(text):
    Path("program.s").write_text(f".section .text.start\n{text}\n")
    return "program.s"


def test_acvp_prints_the_same_as_on_native(command):
    rtl, native = (
        command("acvp", "--with-cycles", "--backend", backend, PROMPT)
        for backend in ("rtl", "native")
    )
    assert rtl == native
    assert '"cycles"' in rtl.stdout


def test_acvp_names_the_bad_test(command):
    tests = [{"tcId": 1, "d": "00" * 32, "z": "00" * 32}, {"tcId": 2, "d": "00" * 32}]
    groups = [{"tgId": 1, "parameterSet": "ML-KEM-512", "tests": tests}]
    prompt = {"algorithm": "ML-KEM", "mode": "keyGen", "testGroups": groups}
    Path("prompt.json").write_text(json.dumps(prompt))
    assert "tcId 2: z is missing" in command("acvp", "--backend", "rtl", "prompt.json").refusal()


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("bn.wsrr w1, urnd\ncsrrs x2, rnd, x0\necall", 0),
        ("li x2, 2\nlw x3, 0(x2)", 1),
        ("again: jal x0, again", 2),
        ("nop\nbn.wsrr w0, kmac_digest", 2),
    ],
    ids=["ecall", "fault", "cycle limit", "deadlock"],
)
def test_run_prints_the_same_as_on_native(command, text, status):
    rtl, native = (
        command("run", "--json", "--max-cycles", 99, "--backend", backend, source(text))
        for backend in ("rtl", "native")
    )
    assert rtl == native
    assert rtl.status == status


def test_a_model_that_is_not_built(command):
    done = command("run", "--config", "kmac", "--backend", "rtl", source("ecall"))
    assert "otbn_rtl/kmac.so is not built: use ./otbn" in done.refusal()


@pytest.mark.parametrize(("end", "status"), [("ecall", 0), ("again: jal x0, again", 2)])
def test_waves_show_the_run_however_it_ends(command, end, status):
    program = source(f"li x2, 0xc0de0123\n{end}")
    assert command(*WAVES, "run.vcd", "--max-cycles", 20, program).status == status
    header, changes = Path("run.vcd").read_text().split("$enddefinitions")
    assert "$scope module u_core" in header
    assert f"b{0xC0DE0123:b} " in changes


def test_waves_that_cannot_be_written(command):
    program = source("ecall")
    assert "only the rtl backend" in command("run", "--waves", "run.vcd", program).refusal()
    assert "both an input and the output" in command(*WAVES, program, program).refusal()
    assert "cannot write no/run.vcd" in command(*WAVES, "no/run.vcd", program).refusal()
    assert not Path("run.vcd").exists()
