"""FIPS 204's parameters and definitions on NumPy arrays."""

from typing import NamedTuple

import numpy as np
from dilithium_py.polynomials.polynomials import PolynomialRing

Q = 8380417
RING = PolynomialRing()


class Parameters(NamedTuple):
    name: str
    k: int
    l: int
    eta: int
    tau: int
    gamma1: int
    gamma2: int
    omega: int

    @property
    def beta(self):
        return self.tau * self.eta

    @property
    def s_bits(self):
        return (2 * self.eta).bit_length()

    @property
    def z_bits(self):
        return self.gamma1.bit_length()

    @property
    def w1_bits(self):
        return ((Q - 1) // (2 * self.gamma2) - 1).bit_length()


SETS = [
    Parameters("mldsa44", 4, 4, 2, 39, 1 << 17, (Q - 1) // 88, 80),
    Parameters("mldsa65", 6, 5, 4, 49, 1 << 19, (Q - 1) // 32, 55),
    Parameters("mldsa87", 8, 7, 2, 60, 1 << 19, (Q - 1) // 32, 75),
]


def ntt(poly):
    return np.array(RING((poly % Q).tolist()).to_ntt().coeffs) % Q


def inverse_ntt(poly):
    return np.array(RING((poly % Q).tolist(), is_ntt=True).from_ntt().coeffs) % Q


def centred(r, modulus):
    """r mod± modulus"""
    r = r % modulus
    return np.where(r > modulus // 2, r - modulus, r)


def power2round(r):
    r0 = centred(r, 1 << 13)
    return (r - r0) >> 13, r0


def decompose(r, gamma2):
    r0 = centred(r, 2 * gamma2)
    wraps = r - r0 == Q - 1
    return np.where(wraps, 0, (r - r0) // (2 * gamma2)), r0 - wraps


def make_hint(z, r, gamma2):
    return decompose(r, gamma2)[0] != decompose((r + z) % Q, gamma2)[0]


def use_hint(h, r, gamma2):
    r1, r0 = decompose(r, gamma2)
    return (r1 + h * np.where(r0 > 0, 1, -1)) % ((Q - 1) // (2 * gamma2))


def bit_pack(values, bits):
    planes = [(np.ravel(values) >> bit & 1).astype(np.uint8) for bit in range(bits)]
    return np.packbits(np.stack(planes, axis=-1), bitorder="little").tobytes()


def hint_bit_pack(hints, omega):
    indices = np.nonzero(hints)[1]
    return bytes([*indices, *[0] * (omega - len(indices)), *np.cumsum(np.sum(hints, axis=1))])


def natural(polys):
    return (np.asarray(polys) % Q).astype("<u4").tobytes()


def from_natural(data):
    return np.frombuffer(data, "<i4").astype(int).reshape(-1, 256)


def draw(seed, low=0, high=Q - 1, shape=256):
    """Random values, a tenth of them at each end of the range."""
    rng = np.random.default_rng(seed)
    values, kind = rng.integers(low, high, shape, endpoint=True), rng.integers(0, 10, shape)
    return np.select([kind == 0, kind == 1], [low, high], values)
