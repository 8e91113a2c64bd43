"""`--timing`, whose expected counts are worked out from the programs."""

import json
import sqlite3
from pathlib import Path

import pytest

from otbn_isa.config import get_config
from otbn_pqc import InputError, MlKem

MULTIPLY = "bn.mulqacc.z w0.0, w0.0, 0\nbn.mulqacc.wo w1, w0.0, w0.0, 0"
VECTOR = "bn.mulvm.8S w1, w0, w0\nbn.mulvm.l.8S w1, w0, w0, 1\nbn.mulv.8S w1, w0, w0"


def source(text):
    Path("a.s").write_text(f".section .text.start\nbn.xor w0, w0, w0\n{text}\necall\n")
    return "a.s"


@pytest.mark.parametrize(
    ("config", "code", "timing", "cycles"),
    [
        ("base", MULTIPLY, ["bn.mulqacc=3"], 3 + 3),
        ("max", MULTIPLY, ["bn.mulqacc.wo=5", "BN.MULQACC = 2"], 2 + 5),
        ("ext", VECTOR, ["mulvm=2"], 2 + 2 + 4),
        ("star", VECTOR, ["mulvm=9", "bn.mulv=7", "mulvm=4"], 4 + 4 + 7),
        ("opentitan", "jal x0, on\non:", ["jal=1"], 1),
    ],
)
@pytest.mark.parametrize("backend", ["native", "python"])
def test_run(command, backend, config, code, timing, cycles):
    options = ["--config", config, "--backend", backend, *(f"--timing={each}" for each in timing)]
    assert (
        json.loads(command("run", "--json", *options, source(code)).stdout)["cycles"] == cycles + 2
    )


def test_an_elf_keeps_its_configuration_in_each_command(command):
    command("as", "--config=ext", "-o", "a.o", source(VECTOR))
    command("ld", "-o", "a.elf", "a.o")
    assert "ext:mulvm=100: 206 cycles" in command("profile", "--timing=mulvm=100", "a.elf").stdout
    assert "206 cycles" in command("debug", "--timing=mulvm=100", "-batch", "-ex=c", "a.elf").stdout


@pytest.mark.parametrize(
    ("option", "cause"),
    [
        ("--timing=mulvm=4", "max has no timing or instruction 'mulvm'"),
        ("--timing=bn.mulqac=4", "did you mean bn.mulqacc?"),
        ("--timing=ecall=4", "ecall cannot be changed"),
        ("--timing=add=0", "1 to 10,000 cycles"),
        ("--timing=add", "not NAME=CYCLES"),
        ("--backend=rtl", "RTL's timing cannot be changed"),
    ],
)
def test_refusals(command, option, cause):
    assert cause in command("run", "--timing=sub=2", option, source("")).refusal()


def test_the_soc_refuses_it():
    with pytest.raises(InputError, match="RTL's timing cannot be changed"):
        MlKem("ML-KEM-512", config="max:add=2", backend="soc")


def test_a_variant_has_one_name():
    config = get_config("Star:mulvm=4:MULV=2")
    assert (config.name, config.row) == ("star:mulv=2:mulvm=4", "star")


def test_a_database_keeps_variants_apart(command):
    bench = [
        "bench",
        "--config=extpp",
        "--alg=ML-DSA",
        "--operation=ntt",
        "--iterations=1",
        "--db=a.db",
    ]
    for more in ([], ["--timing=mulvm=12", "--timing=mulv=4"], ["--config=ext"]):
        assert command(*bench, *more).status == 0
    query = "SELECT config, cycles FROM series JOIN runs ON series = id"
    cycles = dict(sqlite3.connect("a.db").execute(query))
    assert cycles["extpp"] < cycles["extpp:mulv=4:mulvm=12"] == cycles["ext"]


def test_all_skips_the_machines_that_lack_the_name(command):
    bench = ["bench", "--config=all", "--alg=ML-KEM", "--operation=ntt", "--iterations=1", "--json"]
    machines = json.loads(command(*bench, "--timing=mulvm=2").stdout)["config"]
    assert machines == "ext:mulvm=2,extpp:mulvm=2,opentitan:mulvm=2"
    assert "has no timing or instruction 'none'" in command(*bench, "--timing=none=2").refusal()
