"""Power2Round, Decompose, MakeHint and UseHint over all of Z_q."""

import numpy as np
import pytest

from sw.otbn.crypto.mldsa.vector.tests.standard import (
    SETS,
    Q,
    bit_pack,
    decompose,
    draw,
    from_time_order,
    in_time_order,
    make_hint,
    power2round,
    use_hint,
)
from sw.otbn.crypto.testing.harness import run_bare

each_gamma2 = pytest.mark.parametrize("p", SETS[:2], ids=lambda p: p.name)
EVERY = np.arange(Q + -Q % 256) % Q


def sweep(otbn, name, kernel, output, size, **polys):
    """Calls a kernel on each polynomial in turn, and joins its outputs."""
    inputs = {buffer: in_time_order(values) for buffer, values in polys.items()}
    length = len(next(iter(inputs.values())))
    return b"".join(
        run_bare(
            otbn(name), kernel, **{b: data[at : at + 1024] for b, data in inputs.items()}
        ).read(output, size)
        for at in range(0, length, 1024)
    )


def assert_same(got, wanted):
    """Spares pytest from printing megabytes."""
    assert len(got) == len(wanted)
    assert np.flatnonzero(np.frombuffer(got, "B") != np.frombuffer(wanted, "B"))[:5].tolist() == []


def test_power2round(otbn):
    t1, t0 = power2round(EVERY)
    got = sweep(otbn, "mldsa65", "pack_t1_and_hash", "first", 320, second=EVERY)
    assert_same(got, bit_pack(t1, 10))
    got = sweep(otbn, "mldsa65", "pack_t0", "first", 416, second=EVERY)
    assert_same(got, bit_pack(4096 - t0, 13))


@each_gamma2
def test_high_bits(otbn, p):
    got = sweep(otbn, p.name, "hash_high_bits", "absorbed", 32 * p.w1_bits, first=EVERY)
    assert_same(got, bit_pack(decompose(EVERY, p.gamma2)[0], p.w1_bits))


@pytest.mark.parametrize("p", SETS, ids=lambda p: p.name)
def test_low_bits_against_their_bound(otbn, p):
    def passed(w):
        got = sweep(otbn, p.name, "subtract_cs2_and_check", "result", 4, first=w, second=0 * w)
        return np.frombuffer(got, "<u4") != 0

    short = abs(decompose(EVERY, p.gamma2)[1]) < p.gamma2 - p.beta
    assert passed(np.where(short, EVERY, 0)).all()
    # Each of the others gets a polynomial to itself.
    long = EVERY[~short]
    polys = np.zeros((len(long), 256), int)
    polys[np.arange(len(long)), np.arange(len(long)) % 256] = long
    assert Q - p.gamma2 in long
    assert not passed(polys).any()


@each_gamma2
@pytest.mark.parametrize("kind", ["most", "least", "mixed"])
def test_make_hint(otbn, p, kind):
    most = min(p.gamma2 - 1, p.tau * 4096)
    mixed = draw(0, -most, most, len(EVERY)) >> draw(1, 0, 18, len(EVERY))
    ct0 = {"most": 0 * EVERY + most, "least": 0 * EVERY - most, "mixed": mixed}[kind]
    got = sweep(otbn, p.name, "make_hints", "first", 128, second=EVERY, third=ct0)
    hints = make_hint(-ct0, (EVERY + ct0) % Q, p.gamma2)
    assert_same(got, np.packbits(hints, bitorder="little").astype("<u4").tobytes())


@each_gamma2
def test_use_hint(otbn, p):
    """Each call has omega hints, in one polynomial. The kernel leaves HighBits to the next one."""
    values = np.arange(Q + -Q % p.omega).reshape(-1, p.omega) % Q
    indices = np.linspace(0, 255, p.omega).astype(int)
    hint_list = np.array([*indices, *[p.omega] * p.k], "<u4").tobytes()
    for chunk in np.array_split(values, 16):
        polys = np.full((len(chunk), 256), 12345)
        polys[:, indices] = chunk
        data = in_time_order(polys)
        got = from_time_order(
            b"".join(
                run_bare(
                    otbn(p.name), "use_hints", first=data[at : at + 1024], hint_list=hint_list
                ).read("first", 1024)
                for at in range(0, len(data), 1024)
            )
        )
        assert (decompose(got[:, indices], p.gamma2)[0] == use_hint(1, chunk, p.gamma2)).all()
        assert (np.delete(got, indices, axis=1) == 12345).all()
        assert (got < Q).all()
