"""FIPS 203's definitions, directly or as kyber-py has them, and inputs that strain them."""

import random
from fractions import Fraction
from functools import reduce
from math import floor

from kyber_py.polynomials.polynomials import PolynomialRing

Q = 3329
RING = PolynomialRing()


def draw(seed, below=Q):
    return random.Random(seed).choices(range(below), k=256)


def noise(seed, size):
    return random.Random(seed).randbytes(size)


POLYS = [[0] * 256, [Q - 1] * 256, [0, Q - 1] * 128, *map(draw, range(4))]


def covering(count):
    """Polynomials that hold every value below `count`, in no regular order."""
    values = list(range(count)) * -(-1024 // count)
    random.Random(count).shuffle(values)
    values += values[: -len(values) % 256]
    return [values[start : start + 256] for start in range(0, len(values), 256)]


def times(poly, factor):
    return [value * factor % Q for value in poly]


def plus(a, b):
    return [(x + y) % Q for x, y in zip(a, b, strict=True)]


def product(a, b):
    return (RING(times(a, 1), is_ntt=True) * RING(list(b), is_ntt=True)).coeffs


def dot(left, right):
    return reduce(plus, (product(a, b) for a, b in zip(left, right, strict=True)))


def ntt(poly):
    return times(RING(list(poly)).to_ntt().coeffs, 1)


def inverse_ntt(poly):
    return times(RING(list(poly), is_ntt=True).from_ntt().coeffs, 1)


def binomial(stream, eta):
    return times(RING.cbd(stream, eta).coeffs, 1)


def byte_encode(values, d):
    number = sum(value << d * index for index, value in enumerate(values))
    return number.to_bytes(len(values) * d // 8, "little")


def _rounded(numerator, denominator):
    return floor(Fraction(numerator, denominator) + Fraction(1, 2))


def compressed(poly, d):
    return byte_encode([_rounded(x << d, Q) % 2**d for x in poly], d)


def decompressed(values, d):
    return [_rounded(Q * y, 2**d) for y in values]
