"""Each kernel against FIPS 204's definition, directly or as dilithium-py has it."""

import hashlib
import random

import numpy as np
import pytest
from dilithium_py.polynomials.polynomials import PolynomialRing

from sw.otbn.crypto.mldsa.vector.tests.standard import (
    SETS,
    Q,
    bit_pack,
    draw,
    hint_bit_pack,
    in_time_order,
    natural,
    power2round,
)
from sw.otbn.crypto.testing.harness import Call, pack

R = 1 << 32
OVER_R = pow(R, -1, Q)
RING = PolynomialRing()
POLYS = [np.zeros(256, int), np.full(256, Q - 1), *map(draw, range(3))]

each_poly = pytest.mark.parametrize("poly", POLYS, ids=range(len(POLYS)))
each_set = pytest.mark.parametrize("p", SETS, ids=lambda p: p.name)


def as_sum(poly):
    """The arguments of a call that finds `poly` in the sum."""
    words = np.reshape(poly, (32, 8))
    lower = natural(np.concatenate([words[0:16:2], words[1:16:2]]))
    return {"wide": lower, "memory": {"upper_half_of_sum": natural(words[16:])}}


def sum_after(call):
    upper = call.simulator.read("upper_half_of_sum")
    return {"wide": call.wide(16), "memory": {"upper_half_of_sum": upper}}


@each_poly
def test_poly_add(otbn, poly):
    for other in POLYS:
        call = Call(otbn("mldsa65"), "poly_add", natural(poly), natural(other))
        assert call.buffer(0, 1024) == natural(poly + other)


@each_poly
def test_ntt(otbn, poly):
    call = Call(otbn("mldsa65"), "ntt", b"", in_time_order(poly))
    assert call.buffer(0, 1024) == natural(RING(poly.tolist()).to_ntt().coeffs)


@each_poly
def test_inverse_ntt(otbn, poly):
    wanted = np.array(RING(poly.tolist(), is_ntt=True).from_ntt().coeffs) % Q
    call = Call(otbn("mldsa65"), "inverse_ntt", natural(poly))
    assert call.buffer(0, 1024) == in_time_order(wanted * (R % Q))
    for kernel, factor in (("inverse_ntt_of_sum", R % Q), ("inverse_ntt_of_scaled_sum", 256)):
        call = Call(otbn("mldsa65"), kernel, **as_sum(poly))
        assert call.buffer(0, 1024) == in_time_order(wanted * factor)


@each_poly
def test_products(otbn, poly):
    factors, product = (natural(poly), natural(draw(7))), poly * draw(7) % Q * OVER_R
    assert sum_after(Call(otbn("mldsa65"), "multiply", *factors)) == as_sum(product)
    call = Call(otbn("mldsa65"), "multiply_add", *factors, **as_sum(draw(8)))
    assert sum_after(call) == as_sum(product + draw(8))


@each_set
def test_multiply_by_matrix(otbn, p):
    matrix, vector = draw(1, shape=(p.k, p.l, 256)), draw(2, shape=(p.l, 256))
    call = Call(otbn(p.name), "multiply_by_matrix", natural(vector), natural(matrix))
    assert call.buffer(0, p.k * 1024) == natural((matrix * vector).sum(axis=1) % Q * OVER_R)


@each_set
def test_unpacking(otbn, p):
    s_bits, z_bits = (2 * p.eta).bit_length(), p.gamma1.bit_length()
    for kernel, bits, value in (
        ("unpack_secret", s_bits, lambda field: p.eta - field),
        ("unpack_shifted_secret", s_bits, lambda field: (p.eta - field) << 11),
        ("unpack_t0", 13, lambda field: 4096 - field),
        ("unpack_t1_and_hash", 10, lambda field: field),
        ("unpack_z", z_bits, lambda field: p.gamma1 - field),
    ):
        fields = draw(bits, high=2**bits - 1)
        call = Call(otbn(p.name), kernel, bit_pack(fields, bits))
        assert call.buffer(1, 1024) == in_time_order(value(fields)), kernel
        assert call.absorbed == (bit_pack(fields, bits) if "hash" in kernel else b"")
    call = Call(otbn(p.name), "sample_mask", stream=bit_pack(fields, z_bits))
    assert call.buffer(0, 1024) == in_time_order(p.gamma1 - fields)


@each_set
def test_packing(otbn, p):
    z, bits = draw(3, 1 - p.gamma1, p.gamma1), p.gamma1.bit_length()
    call = Call(otbn(p.name), "pack_z", b"", in_time_order(z))
    assert call.buffer(0, 32 * bits) == bit_pack(p.gamma1 - z, bits)
    call = Call(otbn(p.name), "pack_t1_and_hash", b"", in_time_order(draw(4)))
    assert call.buffer(0, 320) == call.absorbed == bit_pack(power2round(draw(4))[0], 10)


REJECT_PLACES = [
    [],
    *([place] for place in (0, 1, 7, 8, 100, 247, 248, 255, 256)),
    [255, 256, 257],
    [0, 1, 2, 9, 250],
    list(range(64, 100)),
    list(range(0, 500, 2)),
]


@pytest.mark.parametrize("places", REJECT_PLACES, ids=range(len(REJECT_PLACES)))
def test_sample_ntt(otbn, places):
    candidates = draw(5, shape=600)
    candidates[places] = draw(6, Q, 2**23 - 1, len(places))
    stream = bit_pack(candidates | draw(7, high=1, shape=600) << 23, 24) + bytes(32)
    wide = random.Random(0).randbytes(512)
    call = Call(otbn("mldsa65"), "sample_ntt", stream=stream, wide=wide)
    assert call.buffer(0, 1024) == natural(candidates[candidates < Q][:256])
    assert call.wide(16) == wide


@each_set
@pytest.mark.parametrize("reject_rate", [0, 0.06, 0.44, 0.9])
def test_sample_secret(otbn, p, reject_rate):
    limit, bits = (15, 3) if p.eta == 2 else (9, 4)
    for seed in range(25):
        rng = np.random.default_rng(seed)
        accepted, rejected = rng.integers(0, limit, 4096), rng.integers(limit, 16, 4096)
        nibbles = np.where(rng.random(4096) < reject_rate, rejected, accepted)
        kept = nibbles[nibbles < limit][:256]
        call = Call(otbn(p.name), "sample_secret", stream=bit_pack(nibbles, 4))
        assert call.buffer(0, 32 * bits) == bit_pack(kept % 5 if p.eta == 2 else kept, bits)


@each_set
@pytest.mark.parametrize(
    ("kernel", "factor"),
    [("sample_scaled_challenge", R // 256), ("sample_challenge_for_t1", -8192)],
)
def test_sample_in_ball(otbn, p, kernel, factor):
    for seed in (bytes([number]) * 32 for number in range(40)):
        wanted = in_time_order(np.array(RING.sample_in_ball(seed, p.tau).coeffs) * factor)
        stream = hashlib.shake_256(seed).digest(512)
        assert Call(otbn(p.name), kernel, stream=stream).buffer(0, 1024) == wanted
        # Bytes of 255 are all refused until the last step, and push the rest past a block.
        delayed = stream[:8] + b"\xff" * 137 + stream[8:]
        assert Call(otbn(p.name), kernel, stream=delayed).buffer(0, 1024) == wanted


def hint_patterns(p):
    """No hint, exactly omega in several arrangements, and some in between."""
    places = [[], [0], [p.k * 256 - 1], range(p.omega), range(p.k * 256 - p.omega, p.k * 256)]
    places += [random.Random(n).sample(range(p.k * 256), n) for n in (9, p.omega - 1, p.omega)]
    return [np.isin(np.arange(p.k * 256), list(each)).reshape(p.k, 256) for each in places]


@each_set
def test_hint_encoding(otbn, p):
    for hints in hint_patterns(p):
        encoded = hint_bit_pack(hints, p.omega)
        maps = pack(np.packbits(hints, bitorder="little").tolist(), "I")
        assert Call(otbn(p.name), "pack_hints", b"", maps).buffer(0, len(encoded)) == encoded
        call = Call(otbn(p.name), "unpack_hints", encoded + b"\xff" * 3)
        assert call.passed
        assert call.simulator.read("hint_list", 4 * len(encoded)) == pack(encoded, "I")


@each_set
def test_only_the_one_valid_form_of_hints_passes(otbn, p):
    def valid(y):
        """Whether the bytes are what encoding the hints that they name gives."""
        hints = np.zeros((p.k, 256), bool)
        ends = [min(end, p.omega) for end in y[p.omega :]]
        for row, (start, end) in enumerate(zip([0, *ends], ends, strict=False)):
            hints[row, list(y[start:end])] = True
        return hints.sum() <= p.omega and hint_bit_pack(hints, p.omega) == y

    verdicts = set()
    for hints in hint_patterns(p)[::2]:
        good = hint_bit_pack(hints, p.omega)
        for at, byte in enumerate(good):
            for value in {good[at - 1], (byte + 1) % 256, (byte - 1) % 256, p.omega + 1, 255}:
                y = good[:at] + bytes([value]) + good[at + 1 :]
                verdicts.add(valid(y))
                assert Call(otbn(p.name), "unpack_hints", y).passed == valid(y)
    assert verdicts == {False, True}


@each_set
def test_z_at_its_bounds(otbn, p):
    bound = p.gamma1 - p.beta
    z, cs1 = draw(1, 1 - bound, bound - 1), draw(2, -p.beta, p.beta)
    product = in_time_order(cs1 + (draw(3, -p.beta, p.beta) << 11))

    def verdicts(z):
        call = Call(otbn(p.name), "add_cs1_and_check", in_time_order(z - cs1), product)
        assert call.buffer(0, 1024) == in_time_order(z)
        return {call.passed, Call(otbn(p.name), "z_is_short", in_time_order(z)).passed}

    assert verdicts(z) == {True}
    for at in range(256):
        outside = [bound, -bound, p.gamma1, Q // 2][at % 7 % 4]
        assert verdicts(np.where(np.arange(256) == at, outside, z)) == {False}


@each_set
def test_cs2_is_subtracted(otbn, p):
    # The largest products that any bytes of a private key can give.
    most = p.tau * (2 ** (2 * p.eta).bit_length() - 1 - p.eta)
    w, cs1, cs2 = draw(1), draw(2, -most, most), draw(3, -most, most)
    product = in_time_order(cs1 + (cs2 << 11))
    call = Call(otbn(p.name), "subtract_cs2_and_check", in_time_order(w), product)
    assert call.buffer(0, 1024) == in_time_order(w - cs2)


def test_ct0_at_its_bounds(otbn):
    """Only for ML-DSA-44 can c t0 reach gamma2."""
    p = SETS[0]
    inside = draw(1, 1 - p.gamma2, p.gamma2 - 1)

    def passed(ct0):
        return Call(otbn(p.name), "make_hints", b"", natural(draw(2)), in_time_order(ct0)).passed

    assert passed(inside)
    for at in range(256):
        assert not passed(np.where(np.arange(256) == at, p.gamma2 * (-1) ** (at % 3), inside))


# Table 5 of "Towards ML-KEM & ML-DSA on OpenTitan", whose kernels go from memory to memory. So the
# product is charged for storing the sixteen words that it leaves in registers.
@pytest.mark.parametrize(
    ("kernel", "config", "paper"),
    [
        ("ntt", "ext", 2404),
        ("ntt", "extpp", 996),
        ("inverse_ntt", "ext", 2587),
        ("inverse_ntt", "extpp", 1003),
        ("multiply", "ext", 582 - 32),
        ("multiply", "extpp", 230 - 32),
    ],
)
def test_cycles(otbn, kernel, config, paper):
    assert Call(otbn("mldsa65", config=config), kernel, bytes(1024), bytes(1024)).cycles <= paper
