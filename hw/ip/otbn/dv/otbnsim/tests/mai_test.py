"""The masking accelerator: recombined results, timing and errors."""

import struct
from random import Random

import pytest

from otbnsim import ErrBits, SimulationError

SEC_ADD, SEC_ADD_MOD, A2B, B2A = 23, 12, 11, 16
BUSY, INPUT_READY = 1, 2
Q = 8380417
X = [0, 1, Q - 1, Q - 1, Q // 2, 5, 7654321, 8000000]
Y = [0, Q - 1, 1, Q - 1, Q // 2, 17, 8123456, 380416]
START = "csrrw x0, mai_ctrl, x2"
OPERATION = f"""
    bn.wsrw mai_in0_s0, w0; bn.wsrw mai_in0_s1, w1; bn.wsrw mai_in1_s0, w2; bn.wsrw mai_in1_s1, w3
    {START}
1:  csrrs x3, mai_status, x0; andi x3, x3, {BUSY}; bne x3, x0, 1b
    bn.wsrr w4, mai_res_s0; bn.wsrr w5, mai_res_s1
    ecall"""


def join(lanes):
    return int.from_bytes(struct.pack("<8I", *lanes), "little")


def split(value):
    return list(struct.unpack("<8I", value.to_bytes(32, "little")))


def boolean(lanes):
    mask = Random(join(lanes)).getrandbits(256)
    return join(lanes) ^ mask, mask


@pytest.fixture
def operate(start):
    def operate(code, *shares, q=Q):
        inputs = {f"w{index}": share for index, share in enumerate(shares)}
        simulator = start(OPERATION, "opentitan", x2=2 * code + 1, mod=q, **inputs)
        assert not simulator.run(1000).fault
        result = simulator.register("w4"), simulator.register("w5")
        assert all(result)
        return result

    return operate


def test_sec_add(operate):
    x, y = ([512 * lane for lane in each] for each in (X, Y))
    first, second = operate(SEC_ADD, *boolean(x), *boolean(y))
    assert split(first ^ second) == [(a + b) % 2**32 for a, b in zip(x, y, strict=True)]


def test_sec_add_mod(operate):
    first, second = operate(SEC_ADD_MOD, *boolean([x + 2**32 - Q for x in X]), *boolean(Y))
    assert split(first ^ second) == [(x + y) % Q for x, y in zip(X, Y, strict=True)]


def test_a2b(operate):
    first, second = operate(A2B, join((x - y) % Q for x, y in zip(X, Y, strict=True)), join(Y))
    assert split(first ^ second) == X


@pytest.mark.parametrize("q", [Q, 3329, 2049, 2**32 - 5])
def test_b2a(operate, q):
    values = [x % q for x in X]
    first, second = map(split, operate(B2A, *boolean(values), q=q))
    assert max(first + second) < q
    assert [(a + b) % q for a, b in zip(first, second, strict=True)] == values


def test_b2a_without_a_modulus_never_ends(operate):
    with pytest.raises(SimulationError, match="did not end"):
        operate(B2A, q=0)


@pytest.mark.parametrize(("code", "idle"), [(SEC_ADD, 17), (SEC_ADD_MOD, 25), (A2B, 25), (B2A, 25)])
def test_timing(watch, code, idle):
    expected = [BUSY * (cycle < idle) | INPUT_READY * (cycle > 7) for cycle in range(1, 30)]
    assert watch(START, "mai_status", 29, x2=2 * code + 1, mod=2**32 - 1) == expected


def test_b2a_loses_cycles_to_rejected_masks(watch):
    """With this modulus every second draw fails, so eight masks take sixteen on average."""
    busy = [
        sum(status & BUSY for status in watch(START, "mai_status", 70, x2=2 * B2A + 1, mod=q))
        for q in (2**bits + 1 for bits in range(8, 32))
    ]
    assert 6 < sum(busy) / len(busy) - 24 < 10


def test_the_code_reads_back_without_start(watch):
    assert watch(START, "mai_ctrl", 1, x2=2 * SEC_ADD + 1) == [2 * SEC_ADD]


@pytest.mark.parametrize(
    ("cycle", "access", "value", "faults"),
    [
        (16, "csrrw x0, mai_ctrl, x3", 2 * SEC_ADD + 1, True),
        (17, "csrrw x0, mai_ctrl, x3", 2 * SEC_ADD + 1, False),
        (16, "csrrw x0, mai_ctrl, x3", 2 * A2B, True),
        (16, "csrrw x0, mai_ctrl, x3", 2 * SEC_ADD, False),
        (17, "csrrw x0, mai_ctrl, x3", 2 * 13, False),
        (17, "csrrw x0, mai_ctrl, x3", 2 * 13 + 1, True),
        (17, "csrrw x0, mai_ctrl, x3", 1 << 6, True),
        (7, "bn.wsrw mai_in1_s1, w0", 0, True),
        (8, "bn.wsrw mai_in1_s1, w0", 0, False),
    ],
)
def test_errors(start, cycle, access, value, faults):
    source = f"{START}; loopi {cycle - 2}, 1; nop; {access}; ecall"
    result = start(source, "opentitan", x2=2 * SEC_ADD + 1, x3=value).run()
    assert result.err_bits == ErrBits(faults << 8)
    assert result.instructions == (cycle if faults else cycle + 2)
