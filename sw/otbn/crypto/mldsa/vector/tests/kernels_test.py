"""The shared tests, and those of the kernels that only this set has."""

import numpy as np
import pytest

from sw.otbn.crypto.mldsa.tests.kernel_set import POLYS, KernelSet, each_poly, each_set
from sw.otbn.crypto.mldsa.tests.portable import PortableKernels, in_time_order
from sw.otbn.crypto.mldsa.tests.standard import Q, draw, inverse_ntt, natural
from sw.otbn.crypto.mldsa.vector.tests.forms import R, VectorForms
from sw.otbn.crypto.testing.harness import Call

OVER_R = pow(R, -1, Q)


class TestShared(VectorForms, KernelSet, PortableKernels):
    pass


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
def test_inverse_ntt(otbn, poly):
    wanted = inverse_ntt(poly)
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
