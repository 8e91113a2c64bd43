"""The software hash layer, against hashlib and NIST's files."""

import hashlib
import struct
from itertools import pairwise
from random import Random

import pytest

from sw.otbn.crypto.sha3.tests.nist import FILES, FUNCTIONS, nist_cases


def rate(function):
    return hashlib.new(function).block_size


def reference(function, message, size):
    """SHAKE's first bytes, or all of a SHA-3 digest."""
    hashed = hashlib.new(function, message)
    return hashed.digest() if hashed.digest_size else hashed.digest(size)


def constant(simulator, function):
    return simulator.program.symbol(function.upper().replace("SHAKE_", "SHAKE")).address


def run(simulator):
    fault = simulator.run().fault
    assert fault is None, fault


def listing(pieces):
    return b"".join(struct.pack("<Ii", *piece) for piece in [*pieces, (0, -1)])


def hash_pieces(otbn, function, message, sizes, offset=0, cuts=()):
    simulator = otbn("pieces")
    start, output = (simulator.program.symbol(name).address for name in ("message", "output"))
    simulator.write("function", struct.pack("<I", constant(simulator, function)))
    simulator.write("message", b"\xa5" * offset + message + b"\xa5" * 32)
    edges = pairwise([0, *cuts, len(message)])
    simulator.write("inputs", listing((start + offset + a, b - a) for a, b in edges))
    outputs = []
    for size in sizes:
        outputs.append((output, size))
        output += size + -size % 32
    simulator.write("outputs", listing(outputs))
    run(simulator)
    for address, size in outputs:
        assert not any(simulator.read(address, size + -size % 32)[size:])
    return b"".join(simulator.read(*piece) for piece in outputs)


def prepare_macros(otbn, function, message):
    simulator = otbn("macros")
    shift = simulator.program.symbol("LENGTH_SHIFT").address
    description = constant(simulator, function) + (len(message) << shift)
    simulator.write("length", struct.pack("<I", len(message)))
    simulator.write("description", struct.pack("<I", description))
    simulator.write("message", message + b"\xff" * 32)
    return simulator


@pytest.mark.parametrize(("function", "kind"), FILES)
def test_nist(otbn, function, kind):
    cases = list(nist_cases(function, kind))
    assert len(cases) >= 73
    for number, (message, expected) in enumerate(cases):
        assert hash_pieces(otbn, function, message, [len(expected)], number % 32) == expected


@pytest.mark.parametrize("function", FUNCTIONS)
def test_every_alignment_at_the_edges_of_blocks(otbn, function):
    random = Random(function)
    for offset in range(32):
        for length in (blocks * rate(function) + more for blocks in (1, 2) for more in (-1, 0, 1)):
            message = random.randbytes(length)
            expected = reference(function, message, 32)
            assert hash_pieces(otbn, function, message, [len(expected)], offset) == expected


@pytest.mark.parametrize("function", FUNCTIONS)
def test_any_pieces_in_and_out(otbn, function):
    random = Random(function)
    for _ in range(100):
        message = random.randbytes(random.randrange(900))
        cuts = sorted(random.choices(range(len(message) + 1), k=random.randrange(60)))
        expected = reference(function, message, random.randrange(1500))
        edges = sorted(random.choices(range(len(expected) + 1), k=random.randrange(60)))
        sizes = [b - a for a, b in pairwise([0, *edges, len(expected)])]
        assert hash_pieces(otbn, function, message, sizes, random.randrange(32), cuts) == expected


@pytest.mark.parametrize("function", FUNCTIONS)
def test_the_macros_take_every_length(otbn, function):
    """After four blocks, words and blocks start together again."""
    random = Random(function)
    for length in range(5 * rate(function) + 2):
        message = random.randbytes(length)
        simulator = prepare_macros(otbn, function, message)
        run(simulator)
        expected = reference(function, message, simulator.program.symbol("output").size)
        assert simulator.read("output", len(expected)) == expected, length
        pieces = struct.iter_unpack("24s", reference("shake_128", message, 8 * 24))
        assert simulator.read("by_24_bytes") == b"".join(piece + bytes(8) for (piece,) in pieces)


@pytest.mark.parametrize("length", [0, 33, 136, 700])
def test_the_macros_keep_the_callers_registers(otbn, length):
    random = Random(length)
    simulator = prepare_macros(otbn, "shake_256", random.randbytes(length))
    kept = {f"w{n}": random.getrandbits(256) for n in range(31) if n not in (3, 20)}
    kept |= {f"x{n}": random.getrandbits(32) for n in range(2, 16) if n not in (5, 8, 9)}
    kept |= {name: random.getrandbits(256) for name in ("mod", "acc")}
    for name, value in kept.items():
        simulator.set_register(name, value)
    run(simulator)
    kept |= {f"x{n}": n for n in range(16, 32)} | {"w31": 0}
    assert {name: simulator.registers[name] for name in kept} == kept


def test_the_layer_writes_only_to_the_scratchpad(otbn):
    simulator = prepare_macros(otbn, "shake_128", bytes(range(200)))
    symbol = simulator.program.symbol
    data = simulator.read(0, symbol("_dmem_data_end").address)
    run(simulator)
    assert simulator.read(0, len(data)) == data
    bss = symbol("_dmem_bss_end").address - symbol("_dmem_bss_start").address
    assert bss == symbol("output").size + symbol("by_24_bytes").size


def test_cycles(otbn):
    """Four more blocks, hashed twice, cost eight permutations and the work around them."""

    def cycles(blocks):
        simulator = prepare_macros(otbn, "shake_128", bytes(168 * blocks))
        run(simulator)
        return simulator.cycles, simulator.statistics.by_label["keccak_f1600"].cycles

    block, permutation = ((b - a) / 8 for a, b in zip(cycles(1), cycles(5), strict=True))
    assert permutation <= 24 * 127 + 62
    assert block <= 3500
