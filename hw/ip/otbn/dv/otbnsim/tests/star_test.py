"""The instructions of `star`, against the thesis's definitions."""

from random import Random

import pytest

from hw.ip.otbn.dv.otbnsim.tests.elements import elements, execute, join
from otbn_isa import InputError
from otbnsim import Program
from otbnsim.trace import trace

TYPES = {"16H": 16, "8S": 32}
MODULI = {16: [3329, 0xFFF1, 256, 1], 32: [8380417, 0xFFFFFFFB, 8192, 1]}


def corrected(value, q):
    if value < -(q // 2):
        return value + q
    return value - q if value > q // 2 else value


def centred(value, q):
    """FIPS 204's mod±."""
    return value % q - q * (2 * (value % q) > q)


ARITHMETIC = {
    "addv": lambda a, b, q: a + b,
    "subv": lambda a, b, q: a - b,
    "mulv": lambda a, b, q: a * b,
    "addvm": lambda a, b, q: corrected(a + b, q),
    "subvm": lambda a, b, q: corrected(a - b, q),
    "mulvm": lambda a, b, q: centred(a * b, q),
}


@pytest.mark.parametrize("suffix", TYPES)
@pytest.mark.parametrize("name", [*ARITHMETIC, "mulv.l", "mulvm.l"])
def test_arithmetic(start, name, suffix):
    random, w, plain = Random(name), TYPES[suffix], name.removesuffix(".l")
    lanes = [f", {lane}" for lane in range(256 // w)] if name != plain else [""]
    simulator = start("\n".join(f"bn.{name}.{suffix} w3, w1, w2{lane}" for lane in lanes), "star")
    for q in MODULI[w] * 30:
        a, b, index = elements(random, w, q), elements(random, w, q), random.randrange(len(lanes))
        factors = [b[index]] * len(b) if name != plain else b
        wanted = join([ARITHMETIC[plain](x, y, q) for x, y in zip(a, factors, strict=True)], w)
        inputs = {"w1": join(a, w), "w2": join(b, w), "mod": random.getrandbits(200) << w | q}
        assert execute(simulator, index, w3=wanted ^ 1, **inputs) == {"w3": wanted}


def test_a_modulus_of_zero_reduces_nothing(start):
    simulator = start("bn.mulvm.8S w3, w1, w1", "star")
    assert execute(simulator, 0, w1=join([-3, 1 << 16, 5], 32)) == {"w3": join([9, 0, 25], 32)}


def test_the_arithmetic_shift_keeps_the_sign(start):
    simulator = start("bn.shv.16H w3, w1 a >> 2", "star")
    assert execute(simulator, 0, w1=join([-7, 7], 16)) == {"w3": join([-2, 1], 16)}


def test_the_shift_may_be_left_out(start):
    assert execute(start("bn.shv.8S w3, w1", "star"), 0, w1=5) == {"w3": 5}


@pytest.mark.parametrize("suffix", TYPES)
def test_a_transposition_takes_one_instruction_for_each_row(start, suffix):
    random, w = Random(suffix), TYPES[suffix]
    rows = [elements(random, w) for _ in range(256 // w)]
    first = 32 - len(rows)
    lines = [f"bn.trans.{suffix} w{first}, w{n}, {n}" for n in range(len(rows))]
    inputs = {f"w{n}": join(row, w) for n, row in enumerate(rows)}
    simulator = start("\n".join([*lines, "ecall"]), "star", **inputs | {"w31": 2**256 - 1})
    written = [change.name for change in next(trace(simulator)).changes]
    assert written == [f"w{n}" for n in range(first, 32)]
    simulator.run()
    columns = [join(column, w) for column in zip(*rows, strict=True)]
    assert [simulator.register(name) for name in written] == columns


def test_a_transposition_may_not_pass_the_last_register(start, build):
    with pytest.raises(InputError, match="w25 to w32"):
        build("bn.trans.8S w25, w0, 0", "star")
    assert start(f".word {25 << 7 | 0x205F}", "star").run().err_bits.name == "ILLEGAL_INSN"


def test_the_papers_words_are_refused_for_their_other_meaning(build):
    with pytest.raises(InputError, match=r"built for ext, so it cannot run on star.*bn\.addvm"):
        Program(build("bn.addvm.8S w0, w0, w0", "ext"), "star")
