"""The shared tests, and those of the kernels that only this set has."""

import numpy as np
import pytest

from sw.otbn.crypto.mldsa.lattice.tests.forms import LatticeForms, split_form, steps
from sw.otbn.crypto.mldsa.tests.forms import PAIR_BIAS, SECRET_SHIFT
from sw.otbn.crypto.mldsa.tests.kernel_set import KernelSet, each_poly, each_set
from sw.otbn.crypto.mldsa.tests.standard import (
    SETS,
    Q,
    bit_pack,
    decompose,
    draw,
    inverse_ntt,
    natural,
    ntt,
)
from sw.otbn.crypto.testing.harness import Call


class TestShared(LatticeForms, KernelSet):
    pass


@pytest.fixture
def arithmetic(otbn):
    return lambda name: otbn(f"{name}_arithmetic")


def as_sum(poly):
    """The arguments of a call that finds `poly` in the sum."""
    return {"wide": natural(poly[:128]), "memory": {"upper_half_of_sum": natural(poly[128:])}}


def sum_after(call):
    return call.wide(16) + call.simulator.read("upper_half_of_sum")


def any_fields(bits, count=256):
    return draw(bits, high=2**bits - 1, shape=count)


@each_set
def test_transforms_of_encodings(arithmetic, p):
    fields = any_fields(p.s_bits)
    call = Call(arithmetic(p.name), "ntt_of_secret", b"", bit_pack(fields, p.s_bits))
    assert call.buffer(0, 1024) == natural(ntt(p.eta - fields))
    fields = any_fields(p.z_bits)
    call = Call(arithmetic(p.name), "ntt_of_mask", b"", bit_pack(fields, p.z_bits))
    assert call.buffer(0, 1024) == natural(-steps(p) * ntt(p.gamma1 - fields))


@each_set
@each_poly
def test_inverse_ntt_of_the_sum(arithmetic, p, poly):
    for kernel, bias in (("inverse_ntt_for_t", p.eta), ("inverse_ntt_for_w", (Q - 1) // 2)):
        call = Call(arithmetic(p.name), kernel, **as_sum(poly))
        assert call.buffer(0, 1024) == natural(inverse_ntt(poly) + bias)


@each_set
def test_inverse_ntt_and_hash(arithmetic, p):
    edges = np.add.outer(np.arange(0, Q, p.gamma2), [-1, 0, 1]).ravel() % Q
    for w in (draw(1), np.resize(edges, 256), np.resize(edges[::-1], 256)):
        call = Call(arithmetic(p.name), "inverse_ntt_and_hash", b"", natural(-steps(p) * ntt(w)))
        assert call.buffer(0, 1024) == natural(split_form(p, w))
        assert call.absorbed == bit_pack(decompose(w, p.gamma2)[0], p.w1_bits)


@each_poly
def test_products(arithmetic, poly):
    factors, product = (natural(poly), natural(draw(7))), poly * draw(7)
    assert sum_after(Call(arithmetic("mldsa65"), "multiply", *factors)) == natural(product)
    call = Call(arithmetic("mldsa65"), "multiply_add", *factors, **as_sum(draw(8)))
    assert sum_after(call) == natural(product + draw(8))


@each_set
def test_products_with_the_challenge(arithmetic, p):
    c_hat = draw(1)

    def multiplied(kernel, fields, bits):
        return Call(arithmetic(p.name), kernel, b"", natural(c_hat), bit_pack(fields, bits))

    fields = any_fields(p.s_bits, (2, 256))
    low, high = p.eta - fields
    wanted = inverse_ntt(c_hat * ntt(low + (high << SECRET_SHIFT))) + PAIR_BIAS
    assert multiplied("multiply_pair", fields, p.s_bits).buffer(0, 1024) == natural(wanted)
    wanted = inverse_ntt(c_hat * ntt(4096 - any_fields(13)))
    assert multiplied("multiply_t0", any_fields(13), 13).buffer(0, 1024) == natural(wanted)
    wanted = c_hat * ntt(any_fields(10))
    assert sum_after(multiplied("multiply_t1", any_fields(10), 10)) == natural(wanted)


@pytest.mark.parametrize(("name", "batch"), [("mldsa65", 3), ("mldsa87", 2)])
def test_products_for_a_batch(otbn, name, batch):
    sums, factors, entry = draw(1, shape=(4, 256)), draw(2, shape=(batch, 256)), draw(3)
    for kernel, start in (("multiply_batch", 0), ("multiply_add_batch", sums[:batch])):
        call = Call(otbn(name), f"hold_and_{kernel}", natural([*sums, *factors]), natural(entry))
        assert call.buffer(0, 4096) == natural([*start + factors * entry, *sums[batch:]])


def test_multiply_by_matrix(otbn):
    p = SETS[0]
    matrix, vector = draw(1, shape=(p.k, p.l, 256)), draw(2, shape=(p.l, 256))
    simulator = otbn(p.name)
    memory = {simulator.program.symbol("second").address: natural(matrix)}
    call = Call(simulator, "multiply_by_any_matrix", natural(vector), memory=memory)
    assert call.buffer(0, p.k * 1024) == natural((matrix * vector).sum(axis=1))


# With the yields to a stream that is idle.
@pytest.mark.parametrize(
    ("kernel", "most"),
    [
        ("ntt", 281),
        ("ntt_of_secret", 321),
        ("ntt_of_mask", 341),
        ("inverse_ntt_for_w", 359),
        ("multiply", 124),
        ("multiply_add", 140),
        ("multiply_pair", 750),
        ("multiply_t0", 685),
        ("multiply_t1", 350),
    ],
)
def test_cycles(arithmetic, kernel, most):
    buffers = [bytes(1024)] * 3
    assert Call(arithmetic("mldsa65"), kernel, *buffers, **as_sum(draw(1))).cycles <= most
