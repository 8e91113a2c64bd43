"""The instructions of `nttvec`, against the thesis's definitions."""

from random import Random

import pytest

from hw.ip.otbn.dv.otbnsim.tests.elements import elements, execute, join

# Each has the width of its results, and takes the signed 16-bit elements of two registers.
ARITHMETIC = {
    "addvec": (16, lambda a, b: [x + y for x, y in zip(a, b, strict=True)]),
    "subvec": (16, lambda a, b: [x - y for x, y in zip(a, b, strict=True)]),
    "mulvec": (32, lambda a, b: [x * y for x, y in zip(a[::2], b[::2], strict=True)]),
    "mulvec32": (
        32,
        lambda a, b: [join(a[k : k + 2], 16) * join(b[k : k + 2], 16) for k in range(0, 16, 2)],
    ),
}
SHIFTS = {
    "lshiftvec": lambda x, bits: x * 2**bits,
    "rshiftvec": lambda x, bits: x % 2**32 // 2**bits,
    "arshiftvec": lambda x, bits: x // 2**bits,
}


def check(simulator, index, wanted, **inputs):
    assert execute(simulator, index, w3=wanted ^ 1, **inputs) == {"w3": wanted}


@pytest.mark.parametrize("name", ARITHMETIC)
def test_arithmetic(start, name):
    random, (width, compute) = Random(name), ARITHMETIC[name]
    simulator = start(f"bn.{name} w3, w1, w2", "nttvec")
    for _ in range(50):
        a, b = elements(random, 16), elements(random, 16)
        check(simulator, 0, join(compute(a, b), width), w1=join(a, 16), w2=join(b, 16))


@pytest.mark.parametrize("name", SHIFTS)
def test_shifts_of_elements(start, name):
    random = Random(name)
    simulator = start("\n".join(f"bn.{name} w3, w1, {bits}" for bits in range(32)), "nttvec")
    for bits in range(32):
        a = elements(random, 32)
        check(simulator, bits, join([SHIFTS[name](x, bits) for x in a], 32), w1=join(a, 32))


@pytest.mark.parametrize("bits", [0, 1, 128, 255])
def test_the_wide_shift_keeps_the_high_half(start, bits):
    a, b = Random(1).getrandbits(256), Random(2).getrandbits(256)
    wanted = int(f"{a:0256b}{b:0256b}"[bits : bits + 256], 2)
    check(start(f"bn.lshi w3, w1, w2 << {bits}", "nttvec"), 0, wanted, w1=a, w2=b)


def test_broadcast(start):
    check(start("bn.broadcast w3, x5", "nttvec"), 0, int("89abcdef" * 8, 16), x5=0x89ABCDEF)
