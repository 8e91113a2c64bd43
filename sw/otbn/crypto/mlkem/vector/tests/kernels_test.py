"""Each kernel against FIPS 203's definition, directly or as kyber-py has it."""

import random
from fractions import Fraction
from math import floor

import pytest
from kyber_py.polynomials.polynomials import PolynomialRing

from sw.otbn.crypto.testing.harness import Call, pack, unpack

Q = 3329
R = 1 << 16
SCALE = R // 128
RING = PolynomialRing()

# The index of the coefficient at each position, from the table in kernels.inc.
NATURAL = list(range(256))
TIME = [word // 4 * 64 + 4 * lane + word % 4 for word in range(16) for lane in range(16)]
PAIRED = [
    word // 2 * 32 + lane % 2 * 16 + lane // 2 * 2 + word % 2
    for word in range(16)
    for lane in range(16)
]


def draw(seed, below=Q):
    return random.Random(seed).choices(range(below), k=256)


def noise(seed, size):
    return random.Random(seed).randbytes(size)


POLYS = [[0] * 256, [Q - 1] * 256, [0, Q - 1] * 128, *map(draw, range(4))]
each_poly = pytest.mark.parametrize("poly", POLYS, ids=range(len(POLYS)))
each_width = pytest.mark.parametrize(
    ("name", "part", "d"),
    [("mlkem768", "u", 10), ("mlkem768", "v", 4), ("mlkem1024", "u", 11), ("mlkem1024", "v", 5)],
)


def laid_out(poly, order):
    return pack([poly[index] for index in order], "H")


def working(call, order):
    return [value for _, value in sorted(zip(order, unpack(call.wide(16), "H"), strict=True))]


def times(poly, factor):
    return [value * factor % Q for value in poly]


def plus(a, b):
    return [(x + y) % Q for x, y in zip(a, b, strict=True)]


def product(a, b):
    return (RING(times(a, 1), is_ntt=True) * RING(list(b), is_ntt=True)).coeffs


def byte_encode(values, d):
    number = sum(value << d * index for index, value in enumerate(values))
    return number.to_bytes(len(values) * d // 8, "little")


def rounded(numerator, denominator):
    return floor(Fraction(numerator, denominator) + Fraction(1, 2))


def covering(count):
    """Polynomials that hold every value below `count`, in no regular order."""
    values = list(range(count)) * -(-1024 // count)
    random.Random(count).shuffle(values)
    values += values[: -len(values) % 256]
    return [values[start : start + 256] for start in range(0, len(values), 256)]


def test_load_and_store(otbn):
    data = noise(0, 512)
    assert Call(otbn("mlkem768"), "poly_load", data).wide(16) == data
    assert Call(otbn("mlkem768"), "poly_store", wide=data).buffer(0, 512) == data


@each_poly
@pytest.mark.parametrize(("kernel", "sign"), [("poly_add", 1), ("poly_subtract", -1)])
def test_add_and_subtract(otbn, poly, kernel, sign):
    for other in POLYS:
        call = Call(
            otbn("mlkem768"), kernel, laid_out(other, NATURAL), wide=laid_out(poly, NATURAL)
        )
        assert working(call, NATURAL) == plus(poly, times(other, sign))


def test_modulus_check_sees_each_position(otbn):
    def is_reduced(poly):
        return (
            Call(otbn("mlkem768"), "poly_is_reduced", wide=laid_out(poly, NATURAL)).registers["x10"]
            != 0
        )

    assert all(map(is_reduced, POLYS))
    for index in range(256):
        for value in (Q, 4095):
            assert not is_reduced([value if at == index else Q - 1 for at in range(256)])


@each_poly
def test_ntt(otbn, poly):
    call = Call(otbn("mlkem768"), "ntt", wide=laid_out(poly, TIME))
    assert working(call, PAIRED) == times(RING(list(poly)).to_ntt().coeffs, 1)


@each_poly
@pytest.mark.parametrize(("kernel", "factor"), [("inverse_ntt", R), ("inverse_ntt_of_scaled", 128)])
def test_inverse_ntt(otbn, poly, kernel, factor):
    call = Call(otbn("mlkem768"), kernel, wide=laid_out(poly, PAIRED))
    assert working(call, TIME) == times(RING(list(poly), is_ntt=True).from_ntt().coeffs, factor)


@each_poly
@pytest.mark.parametrize("a", [draw(9), draw(10, 4096), [4095] * 256], ids=range(3))
def test_products(otbn, a, poly):
    wanted = product(a, poly)
    over_r = times(wanted, pow(R, -1, Q))
    a, b = laid_out(a, NATURAL), laid_out(poly, PAIRED)
    assert working(Call(otbn("mlkem768"), "multiply_ntts", b, wide=a), PAIRED) == over_r
    for kernel, result in (("prepare_factor", times(wanted, 1)), ("prepare_scaled_factor", over_r)):
        factor = Call(otbn("mlkem768"), kernel, wide=b).buffer(0, 768)
        assert (
            working(Call(otbn("mlkem768"), "multiply_by_factor", factor, wide=a), PAIRED) == result
        )


@pytest.mark.parametrize("reject_rate", [0, 0.02, 0.19, 0.5, 0.85])
@pytest.mark.parametrize("seed", range(20))
def test_sample_ntt(otbn, seed, reject_rate):
    rng = random.Random(seed)
    candidates = [
        rng.choice([Q, 4095, rng.randrange(Q, 4096)])
        if rng.random() < reject_rate
        else rng.choice([0, Q - 1, rng.randrange(Q), rng.randrange(Q)])
        for _ in range(4096)
    ]
    call = Call(otbn("mlkem768"), "sample_ntt", stream=byte_encode(candidates, 12))
    assert working(call, NATURAL) == [value for value in candidates if value < Q][:256]


def test_sample_ntt_with_every_count_of_pending_and_rejected(otbn):
    for pending in range(16):
        for rejects in range(17):
            candidates = draw(pending) + draw(rejects)
            candidates[pending:16] = [Q] * (16 - pending)
            candidates[32 - rejects : 32] = [Q] * rejects
            call = Call(otbn("mlkem768"), "sample_ntt", stream=byte_encode(candidates, 12))
            assert working(call, NATURAL) == [value for value in candidates if value < Q][:256]


@pytest.mark.parametrize(("name", "eta"), [("mlkem768", 2), ("mlkem512", 3)])
def test_noise(otbn, name, eta):
    every_pattern = [byte_encode(values, 2 * eta) for values in covering(4**eta)]
    for stream in (bytes(64 * eta), b"\xff" * 64 * eta, *every_pattern):
        wanted = times(RING.cbd(stream, eta).coeffs, 1)
        assert working(Call(otbn(name), "sample_noise", stream=stream), TIME) == wanted
        call = Call(otbn(name), "sample_scaled_noise", stream=stream)
        assert working(call, TIME) == times(wanted, SCALE)


@each_poly
def test_add_noise(otbn, poly):
    call = Call(otbn("mlkem768"), "add_noise", wide=laid_out(poly, TIME), stream=noise(1, 128))
    assert working(call, TIME) == plus(poly, RING.cbd(noise(1, 128), 2).coeffs)


@pytest.mark.parametrize("suffix", ["", "_and_hash"])
def test_encode_and_decode_every_value(otbn, suffix):
    for poly in covering(4096):
        encoded = byte_encode(poly, 12)
        encode = Call(otbn("mlkem768"), f"encode_12{suffix}", wide=laid_out(poly, PAIRED))
        assert (encode.buffer(0, 384), working(encode, PAIRED)) == (encoded, poly)
        decode = Call(otbn("mlkem768"), f"decode_12{suffix}", encoded)
        assert working(decode, NATURAL) == poly
        assert encode.absorbed == decode.absorbed == (encoded if suffix else b"")


def compressed(poly, d):
    return byte_encode([rounded(x << d, Q) % 2**d for x in poly], d)


@each_width
def test_compress_every_value(otbn, name, part, d):
    for poly in covering(Q):
        call = Call(otbn(name), f"compress_{part}", wide=laid_out(poly, TIME))
        assert call.buffer(0, 32 * d) == compressed(poly, d)


@each_width
def test_decompress_every_value(otbn, name, part, d):
    for values in covering(2**d):
        call = Call(otbn(name), f"decompress_{part}_and_hash", byte_encode(values, d))
        assert working(call, TIME) == [rounded(Q * y, 2**d) for y in values]
        assert call.absorbed == byte_encode(values, d)


def test_extract_message_from_every_value(otbn):
    for poly in covering(Q):
        call = Call(otbn("mlkem768"), "extract_message", wide=laid_out(poly, TIME))
        assert call.buffer(0, 32) == compressed(poly, 1)


@each_poly
def test_add_message(otbn, poly):
    for bits in covering(2):
        call = Call(
            otbn("mlkem768"), "add_message", byte_encode(bits, 1), wide=laid_out(poly, TIME)
        )
        assert working(call, TIME) == plus(poly, [rounded(Q * bit, 2) for bit in bits])


@pytest.mark.parametrize("size", [768, 1088, 1568])
def test_compare_sees_each_byte_of_a_ciphertext(otbn, size):
    ciphertext = noise(size, size)

    def equal(other):
        # The bytes that follow differ, and must not count.
        buffers = ciphertext + bytes(32), other + b"\xff" * 32
        return bool(
            Call(otbn("mlkem768"), "compare", *buffers, x13=size // 32).registers["fg0"] & 8
        )

    assert equal(ciphertext)
    for position in range(size):
        changed = bytearray(ciphertext)
        changed[position] ^= 1 << position % 8
        assert not equal(changed)


# Table 5 of "Towards ML-KEM & ML-DSA on OpenTitan", whose kernels go from memory to memory.
@pytest.mark.parametrize(
    ("kernel", "config", "paper"),
    [
        ("ntt", "ext", 1000),
        ("ntt", "extpp", 384),
        ("inverse_ntt", "ext", 1096),
        ("inverse_ntt", "extpp", 392),
        ("multiply_ntts", "ext", 724),
        ("multiply_ntts", "extpp", 284),
    ],
)
def test_cycles_with_load_and_store(otbn, kernel, config, paper):
    steps = ("poly_load", kernel, "poly_store")
    assert (
        sum(Call(otbn("mlkem768", config=config), step, bytes(512)).cycles for step in steps)
        <= paper
    )
