"""The forms of kernels.inc."""

import random

import numpy as np

from sw.otbn.crypto.mldsa.tests.forms import Forms
from sw.otbn.crypto.mldsa.tests.rounding import sweep
from sw.otbn.crypto.mldsa.tests.standard import bit_pack, from_natural, natural
from sw.otbn.crypto.testing.harness import Call

R = 1 << 32


def in_time_order(polys):
    return natural(np.reshape(polys, (-1, 32, 8)).swapaxes(1, 2))


class VectorForms(Forms):
    time = product = staticmethod(in_time_order)

    def w(self, p, polys):
        return in_time_order(polys)

    checked_w = z = w

    def from_w(self, p, data):
        return from_natural(data).reshape(-1, 8, 32).swapaxes(1, 2).reshape(-1, 256)

    def hint_maps(self, hints):
        return np.packbits(hints, bitorder="little").astype("<u4").tobytes()

    def challenge_factors(self, p):
        return {"sample_scaled_challenge": R // 256, "sample_challenge_for_t1": -8192}

    def sample_entry(self, otbn, candidates):
        stream, lower_half = bit_pack(candidates, 24) + bytes(32), random.Random(0).randbytes(512)
        call = Call(otbn("mldsa65"), "sample_ntt", stream=stream, wide=lower_half)
        assert call.wide(16) == lower_half
        return call.buffer(0, 1024)

    def sample_secret(self, otbn, p, stream):
        return Call(otbn(p.name), "sample_secret", stream=stream).buffer(0, 32 * p.s_bits)

    def encode_t(self, otbn, t):
        return (
            sweep(otbn, "mldsa65", kernel, "first", size, second=in_time_order(t))
            for kernel, size in (("pack_t1_and_hash", 320), ("pack_t0", 416))
        )
