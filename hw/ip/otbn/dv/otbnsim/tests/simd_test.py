"""OpenTitan's vector instructions, against plain arithmetic."""

import re
from random import Random

import pytest

from otbnsim.trace import trace

Q = 8380417
MOD = pow(-Q, -1, 2**32) << 32 | Q
A = [0, 1, Q - 1, Q - 1, Q // 2, 4190209, 7654321, 8000000]
B = [0, Q - 1, 1, Q - 1, Q // 2 + 1, 17, 8123456, 7999999]
NOISE = [Random(seed).getrandbits(256) for seed in range(4)]


def join(elements, width=32):
    return sum(element % 2**width << width * index for index, element in enumerate(elements))


def split(value, width=32):
    return [value >> at & 2**width - 1 for at in range(0, 256, width)]


@pytest.fixture
def run(start):
    """What the code leaves in w0, from w1 and w2. It must leave the flags alone."""

    def run(source, a, b, mod=MOD):
        simulator = start(f"{source}; ecall", "opentitan", w1=a, w2=b, mod=mod, fg0=5, fg1=10)
        assert not simulator.run().fault
        assert (simulator.register("fg0"), simulator.register("fg1")) == (5, 10)
        return simulator.register("w0")

    return run


@pytest.mark.parametrize(
    ("source", "compute"),
    [
        ("bn.addv.8s w0, w1, w2", lambda a, b, _: a + b),
        ("bn.subv.8s w0, w1, w2", lambda a, b, _: a - b),
        ("bn.mulv.8S w0, w1, w2", lambda a, b, _: a * b),
        ("bn.mulvl.8s w0, w1, w2, 5", lambda a, _, all_b: a * all_b[5]),
        ("bn.shv.8s w0, w2 << 31", lambda _, b, __: b << 31),
        ("bn.shv.8s w0, w2 >> 7", lambda _, b, __: b >> 7),
    ],
)
def test_wrapping(run, source, compute):
    a, b = split(NOISE[0]), split(NOISE[1])
    assert run(source, *NOISE[:2]) == join(compute(*pair, b) for pair in zip(a, b, strict=True))


@pytest.mark.parametrize(("mnemonic", "sign"), [("bn.addvm", 1), ("bn.subvm", -1)])
@pytest.mark.parametrize("q", [Q, 2**32 - 5])
def test_modular(run, mnemonic, sign, q):
    a, b = ([-element % q for element in each] for each in (A, B))
    expected = [(x + sign * y) % q for x, y in zip(a, b, strict=True)]
    assert split(run(f"{mnemonic}.8s w0, w1, w2", join(a), join(b), q)) == expected


@pytest.mark.parametrize(
    ("source", "factors"),
    [("bn.mulvm.8s w0, w1, w2", B), ("bn.mulvml.8s w0, w1, w2, 3", [B[3]] * 8)],
)
def test_montgomery_with_its_completion(run, source, factors):
    expected = [a * b * pow(2, -32, Q) % Q for a, b in zip(A, factors, strict=True)]
    assert split(run(f"{source}; bn.addvm.8s w0, w0, w31", join(A), join(B))) == expected


def test_montgomery_leaves_out_the_final_subtraction(run):
    # These multiply to 2**32 + Q. Adding (2**32 - 1) * Q clears the low half, and leaves Q + 1.
    assert run("bn.mulvm.8s w0, w1, w2", 7, 614763959) == Q + 1


@pytest.mark.parametrize(("size", "width"), [("8s", 32), ("4d", 64), ("2q", 128)])
@pytest.mark.parametrize("number", [1, 2])
def test_transpose(run, number, size, width):
    a, b = (split(value, width)[number - 1 :: 2] for value in NOISE[:2])
    expected = [element for pair in zip(a, b, strict=True) for element in pair]
    assert split(run(f"bn.trn{number}.{size} w0, w1, w2", *NOISE[:2]), width) == expected


def test_four_vectors_pack_into_three_registers_and_back(start):
    packed = [element for value in NOISE for element in split(value)]
    stream = join(packed, 24)
    source = """
        bn.pack w10, w1, w0, 64; bn.pack w11, w2, w1, 128; bn.pack w12, w3, w2, 192
        bn.pack w13, w3, w2, 0
        bn.unpk w20, w11, w10, 0; bn.unpk w21, w11, w10, 192
        bn.unpk w22, w12, w11, 128; bn.unpk w23, w0, w12, 64
        ecall"""
    simulator = start(source, "opentitan", **{f"w{n}": value for n, value in enumerate(NOISE)})
    assert simulator.run().cycles == 9
    w = [simulator.register(f"w{index}") for index in range(32)]
    assert w[10:13] == [stream >> at & 2**256 - 1 for at in (0, 256, 512)]
    assert w[13] == join(packed[16:24], 24) << 64
    assert w[20:24] == [value & join([0xFFFFFF] * 8) for value in NOISE]


@pytest.mark.parametrize(
    ("source", "reads", "writes"),
    [
        ("bn.addvm.8s w0, w1, w2", "w1 w2", "w0"),
        ("bn.subv.8s w0, w1, w1", "", "w0"),
        ("bn.mulvml.8s w0, w1, w2, 3", "w1 w2", "w0 acc"),
        ("bn.shv.8s w0, w2 >> 1", "w2", "w0"),
        ("bn.trn2.2q w0, w1, w2", "w1 w2", "w0"),
        ("bn.pack w0, w1, w2, 64", "w1 w2", "w0"),
        ("bn.unpk w0, w1, w2, 128", "w1 w2", "w0"),
        ("bn.wsrw mai_in0_s0, w1", "w1", "mai_in0_s0"),
        ("bn.wsrr w0, kmac_data_s1", "", "w0"),
        ("wfi", "", ""),
    ],
)
def test_the_trace_and_the_warnings_know_the_registers(start, source, reads, writes):
    simulator = start(f"{source}; ecall", "opentitan")
    assert [change.name for change in next(trace(simulator)).changes] == writes.split()
    assert re.findall(r"(\w+) is read", " ".join(simulator.warnings)) == reads.split()
