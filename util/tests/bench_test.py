import json
import re
import statistics

import pytest

from otbn_pqc import MlDsa, MlKem
from otbn_pqc.apps import Outputs
from otbn_pqc.bench.floor import floor_cycles
from otbn_pqc.bench.trial import Trial, load_data


def test_json_gives_the_median_beside_the_papers(command):
    done = command("bench", "--json", "--config", "ext", "--iterations", 3)
    assert (done.status, done.stderr) == (0, "")
    results = json.loads(done.stdout)["results"]
    assert [(row["parameter_set"], row["operation"], row["wrong_outputs"]) for row in results] == [
        (f"{scheme}-{size}", operation, 0)
        for scheme, sizes, operations in (
            ("ML-KEM", (512, 768, 1024), ("keygen", "encaps", "decaps")),
            ("ML-DSA", (44, 65, 87), ("keygen", "sign", "verify")),
        )
        for size in sizes
        for operation in operations
    ]
    assert [row["paper_cycles"] for row in results[3:6]] == [69_565, 82_055, 97_471]

    kem = MlKem("ML-KEM-768", config="ext")
    trials = [Trial(kem.name, iteration, 3, "ext", "native") for iteration in range(3)]
    cycles = [kem.keygen(trial.seeded("d", 32), trial.seeded("z", 32)).cycles for trial in trials]
    assert results[3]["median_cycles"] == sorted(cycles)[1]
    assert results[3]["mean_cycles"] == round(sum(cycles) / 3)


@pytest.mark.parametrize(
    ("name", "mean"), [("ML-DSA-44", 4.25), ("ML-DSA-65", 5.1), ("ML-DSA-87", 3.85)]
)
def test_the_signed_messages_take_the_attempts_that_fips_204_expects(name, mean):
    dsa = MlDsa(name)
    sk = dsa.keygen(bytes(32)).sk
    listed = [
        (count, n) for count, numbers in load_data("signing.yml")[name].items() for n in numbers
    ]
    for attempts, number in listed[::5]:
        assert dsa.sign(sk, b"%064d" % number, deterministic=True).attempts == attempts
    assert statistics.mean(attempts for attempts, _ in listed) == pytest.approx(mean, rel=0.04)


@pytest.mark.parametrize(
    ("name", "attempts", "floors"),
    [
        ("ML-KEM-512", 1, {"keygen": 2596, "encaps": 2500, "decaps": 3076}),
        ("ML-KEM-768", 1, {"keygen": 4136, "encaps": 4232, "decaps": 5096}),
        ("ML-KEM-1024", 1, {"keygen": 6639, "encaps": 6735, "decaps": 7887}),
        ("ML-DSA-44", 4.25, {"keygen": 9913, "sign": 19_296, "verify": 9504}),
        ("ML-DSA-65", 5.1, {"keygen": 18_048, "sign": 30_749, "verify": 16_704}),
        ("ML-DSA-87", 3.85, {"keygen": 31_103, "sign": 43_704, "verify": 29_856}),
    ],
)
def test_the_floor_agrees_with_a_separate_count(name, attempts, floors):
    computed = {operation: floor_cycles(name, operation, attempts) for operation in floors}
    assert computed == pytest.approx(floors, rel=0.001)


def test_table(command):
    done = command("bench", "--iterations", 1)
    assert (done.status, done.stderr) == (0, "")
    (row,) = re.findall(r"ML-KEM-1024 +decaps (.*)", done.stdout)
    cycles = int(row.split()[0].replace(",", ""))
    paper, floor = f"128,059 {cycles / 128_059:.2f}", f"7,885 {cycles / 7885:.2f}×"
    assert " ".join(row.split()) == f"{cycles:,} {paper} {cycles:,} {floor} correct"
    assert "OpenTitan, on extpp." in done.stdout


@pytest.mark.parametrize(
    ("symbol", "operations"),
    [
        ("ek", {"keygen"}),
        ("dk", {"keygen"}),
        ("ciphertext", {"encaps"}),
        ("shared_secret", {"encaps", "decaps"}),
        ("pk", {"keygen"}),
        ("sk", {"keygen"}),
        ("signature", {"sign"}),
    ],
)
def test_a_wrong_output_fails(command, monkeypatch, symbol, operations):
    read = Outputs.__getitem__

    def read_wrongly(outputs, name):
        data = read(outputs, name)
        return data[:-1] + bytes([data[-1] ^ (name == symbol)])

    monkeypatch.setattr(Outputs, "__getitem__", read_wrongly)  # The workers are forks.
    done = command("bench", "--json", "--iterations", 1)
    results = json.loads(done.stdout)["results"]
    assert done.status == 1
    assert {row["operation"] for row in results if row["wrong_outputs"]} == operations
    assert done.stderr.startswith("otbn: wrong outputs from ML-")


@pytest.mark.parametrize("verdict", [True, False])
def test_a_verifier_that_always_says_the_same_fails(command, monkeypatch, verdict):
    monkeypatch.setattr(Outputs, "boolean", lambda _, symbol: verdict or symbol == "key_valid")
    done = command("bench", "--iterations", 1)
    assert done.status == 1
    assert done.stderr.startswith("otbn: wrong outputs from ML-DSA-44 verify")


def test_an_app_that_rejects_a_good_key_fails(command, monkeypatch):
    monkeypatch.setattr(Outputs, "boolean", lambda *_: False)
    done = command("bench", "--iterations", 1)
    assert done.status == 1
    assert "refused a valid input" in done.stderr
