import json

import pytest


@pytest.mark.parametrize(
    "names",
    [
        "--alg ML-KEM-768 --operation encaps",
        "--alg ml-kem-512 --operation decaps --seed 7",
        "--alg ML-DSA-65 --operation sign",
        "--alg ML-DSA-44 --operation sign --seed 7",
        "--alg ML-KEM-512 --operation keygen --config base",
    ],
)
def test_an_operation_is_the_run_that_the_bench_measures(command, names):
    bench = json.loads(command("bench", "--json", "--iterations", 1, *names.split()).stdout)
    report = json.loads(command("profile", "--json", *names.split()).stdout)
    cycles = bench["results"][0]["median_cycles"]
    for view in ("functions", "lines", "stacks"):
        assert sum(row["cycles"] for row in report[view]) == cycles


def test_an_iteration_is_that_of_the_bench(command):
    names = ["--json", "--alg", "ML-DSA-44", "--operation", "sign"]
    bench = command("bench", *names, "--seed", 0, "--iterations", 3, "--shard", "3/3")
    report = json.loads(command("profile", *names, "--iteration", 2).stdout)
    assert report["cycles"] == json.loads(bench.stdout)["results"][0]["median_cycles"]


def test_a_kernel_is_called_once(command):
    report = json.loads(command("profile", "--json", "--alg=ML-KEM", "--operation=ntt").stdout)
    assert [row["calls"] for row in report["functions"] if row["name"] == "ntt"] == [1]


@pytest.mark.parametrize(
    ("names", "cause"),
    [
        ("--alg ML-KEM --operation encaps", "ML-KEM-512, ML-KEM-768, ML-KEM-1024"),
        ("--alg ML-KEM-768 --operation sign", "no sign of ML-KEM-768"),
        ("--alg ML-KEM-768 --operation encaps --config opentitan", "opentitan has no"),
    ],
)
def test_refusals(command, names, cause):
    assert cause in command("profile", *names.split()).refusal()
