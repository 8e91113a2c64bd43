"""The vector instructions, against a plain model that takes one element at a time."""

from random import Random

import pytest

from hw.ip.otbn.dv.otbnsim.tests.elements import join

TYPES = {"16H": 16, "8S": 32}
SIZES = TYPES | {"4D": 64, "2Q": 128}
MODULI = {16: [3329, 0xFFF1, 0xFFFF, 1], 32: [8380417, 3329, 0xFFFFFFFB, 0xFFFFFFFF]}
ACC, FLAGS = 0x1234, {"fg0": 0b1010, "fg1": 0b0101}


def reduced(u, q):
    return u - q if u >= q else u


def montgomery(a, b, q, w):
    m = a * b * pow(-q, -1, 2**w) % 2**w
    return reduced((a * b + m * q) // 2**w, q)


ELEMENTWISE = {
    "addv": lambda a, b, q, w: a + b,
    "subv": lambda a, b, q, w: a - b,
    "addvm": lambda a, b, q, w: reduced(a + b, q),
    "subvm": lambda a, b, q, w: a - b + q if a < b else a - b,
    "mulv": lambda a, b, q, w: a * b,
    "mulvm": montgomery,
}


def elements(random, w, q=3):
    edges = [0, 1, q - 1, q, q // 2, q // 2 + 1, 2 ** (w - 1) - 1, 2 ** (w - 1), 2**w - 1]
    return [
        random.choice((random.choice(edges), random.randrange(q), random.getrandbits(w)))
        for _ in range(256 // w)
    ]


def execute(simulator, index, **registers):
    """Run instruction `index` alone; return the registers and the cycles that it took."""
    for name, value in ({"acc": ACC} | FLAGS | registers).items():
        simulator.set_register(name, value)
    before = simulator.cycles
    simulator.jump(4 * index)
    simulator.step()
    after = simulator.registers
    assert after.items() >= FLAGS.items()
    return after, simulator.cycles - before


@pytest.mark.parametrize("suffix", TYPES)
@pytest.mark.parametrize("name", [*ELEMENTWISE, "mulv.l", "mulvm.l"])
def test_arithmetic(start, name, suffix):
    random, w = Random(name), TYPES[suffix]
    plain_name = name.removesuffix(".l")
    lanes = range(256 // w) if name != plain_name else [None]
    # The destination is a source too.
    lines = (f"bn.{name}.{suffix} w2, w1, w2{'' if l is None else f', {l}'}" for l in lanes)
    simulator = start("\n".join(lines))
    for q in MODULI[w] * 40:
        a, b, index = elements(random, w, q), elements(random, w, q), random.randrange(len(lanes))
        mod = random.getrandbits(256) & ~((2**w - 1) * (2**32 + 1)) | pow(-q, -1, 2**w) << 32 | q
        after, cycles = execute(simulator, index, w1=join(a, w), w2=join(b, w), mod=mod)
        if lanes[index] is not None:
            b = [b[index]] * len(b)
        expected = join(map(ELEMENTWISE[plain_name], a, b, [q] * 16, [w] * 16), w)
        assert after["w2"] == expected
        assert after["acc"] == (expected if name.startswith("mul") else ACC)
        assert cycles == {"mulv": 4, "mulvm": 12}.get(plain_name, 1)


@pytest.mark.parametrize("suffix", SIZES)
@pytest.mark.parametrize("odd", [0, 1])
def test_transpose(start, odd, suffix):
    random, w = Random(suffix), SIZES[suffix]
    simulator = start(f"bn.trn{1 + odd}.{suffix} w1, w1, w2")
    for _ in range(20):
        a, b = elements(random, w), elements(random, w)
        after, cycles = execute(simulator, 0, w1=join(a, w), w2=join(b, w))
        expected = [source[k] for k in range(odd, len(a), 2) for source in (a, b)]
        assert (after["w1"], after["acc"], cycles) == (join(expected, w), ACC, 1)


SHIFTS = {
    "<<": lambda b, s, w: b * 2**s,
    "a <<": lambda b, s, w: b * 2**s,
    ">>": lambda b, s, w: b // 2**s,
    "a >>": lambda b, s, w: (b - 2**w if b >= 2 ** (w - 1) else b) // 2**s,
}


@pytest.mark.parametrize("suffix", TYPES)
@pytest.mark.parametrize("operator", SHIFTS)
def test_shift(start, operator, suffix):
    random, w = Random(operator), TYPES[suffix]
    simulator = start("\n".join(f"bn.shv.{suffix} w1, w2 {operator} {s}" for s in range(32)))
    for s in list(range(32)) * 3:
        b = elements(random, w)
        after, cycles = execute(simulator, s, w2=join(b, w))
        expected = [SHIFTS[operator](element, s, w) for element in b]
        assert (after["w1"], after["acc"], cycles) == (join(expected, w), ACC, 1)
