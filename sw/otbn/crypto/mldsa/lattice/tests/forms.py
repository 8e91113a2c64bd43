"""The forms of kernels.inc, and what the stream reads."""

import numpy as np

from sw.otbn.crypto.mldsa.tests.forms import PAIR_BIAS, Forms
from sw.otbn.crypto.mldsa.tests.rounding import sweep
from sw.otbn.crypto.mldsa.tests.standard import SETS, Q, bit_pack, draw, from_natural, natural
from sw.otbn.crypto.testing.harness import Call

SEEDS = {"rho": bytes(range(32)), "mask_seed": bytes(range(100, 164))}

# An entry that another follows reads so many candidates before it counts them.
HOPED_FOR = 264


def steps(p):
    """M"""
    return (Q - 1) // (2 * p.gamma2)


def split_form(p, polys):
    return (Q - 1) // 2 - steps(p) * polys


def bytes_read(candidates, entry_follows):
    """For one entry. If it falls short of its hope, it reads its hash again from the start."""
    needed = -(-(np.flatnonzero(candidates % 2**23 < Q)[255] + 1) // 8) * 8
    if not entry_follows:
        return bit_pack(candidates[:needed], 24)
    again = bit_pack(candidates[:needed], 24) if needed > HOPED_FOR else b""
    return bit_pack(candidates[:HOPED_FOR], 24) + again


def take(otbn, p, driver, stream, items, slots=8, yields=0, kappa=0):
    """The fake hash reads from `second`, which is the longer buffer."""
    simulator = otbn(p.name)
    start = simulator.program.symbol("second").address.to_bytes(4, "little")
    registers = {"x13": items, "x14": 1024 * slots, "x15": yields, "x8": kappa}
    memory = {"next_squeezed": start, **SEEDS}
    return Call(simulator, driver, bytes(8192), stream, memory=memory, **registers)


class LatticeForms(Forms):
    time = staticmethod(natural)

    def w(self, p, polys):
        return natural(split_form(p, polys))

    def checked_w(self, p, polys):
        return natural(split_form(p, polys) - steps(p) * (p.beta + 1))

    def from_w(self, p, data):
        return ((Q - 1) // 2 - from_natural(data)) * pow(steps(p), -1, Q) % Q

    def z(self, p, poly):
        return bit_pack(p.gamma1 - poly, p.z_bits)

    def product(self, polys):
        return natural(polys + PAIR_BIAS)

    def hint_maps(self, hints):
        return np.packbits(hints, bitorder="little").tobytes()

    def challenge_factors(self, p):
        return {"sample_scaled_challenge": 1, "sample_challenge_for_t1": -8192 * -steps(p)}

    def sample_entry(self, otbn, candidates):
        stream = bytes_read(candidates, entry_follows=True)
        return take(otbn, SETS[1], "take_from_rows", stream, items=1).buffer(0, 1024)

    def sample_secret(self, otbn, p, stream):
        return Call(otbn(p.name), "sample_and_pack_secret", stream=stream).buffer(0, 32 * p.s_bits)

    def encode_t(self, otbn, t):
        fields = draw(1, high=8)
        s2, first = {"third": bit_pack(fields, 4)}, natural(t.reshape(-1, 256) + fields)
        return (
            sweep(otbn, "mldsa65", "encode_t_to_queue", output, size, s2, first=first)
            for output, size in (("absorbed", 320), ("second", 416))
        )
