"""Random values that favour the edges, where carries, signs and reductions go wrong."""

from random import Random

_MODULI = {16: (3329, 7681, 0x8001, 0xFFF1), 32: (3329, 8380417, 0x80000001, 0xFFFFFFFB)}


def pick(random: Random, values: range) -> int:
    """One of `values`: often one at either end, or next to zero."""
    if random.random() < 0.7:
        return random.choice(values)
    small = [value for value in (-values.step, 0, values.step) if value in values]
    return random.choice([*values[:2], *values[-2:], *small])


def bits(random: Random, width: int, modulus: int = 0) -> int:
    """An unsigned value: often one next to 0, a power of two or the modulus."""
    if random.random() < 0.4:
        return random.getrandbits(width)
    centre = random.choice((0, 0, modulus, 1 << width - 1, 1 << random.randrange(width)))
    return (centre + random.randint(-2, 1)) % (1 << width)


def wide_pool(random: Random, count: int) -> list[int]:
    """256-bit values. The first suits MOD, and the others are at the edges that it sets."""
    vector_width = random.choice(list(_MODULI))
    q = random.choice(_MODULI[vector_width])
    montgomery = pow(-q, -1, 1 << vector_width) << 32 | q
    mod = random.choice((montgomery, random.getrandbits(192) << 64 | montgomery, bits(random, 256)))
    pool = [mod, 0, 1, (mod - 1) % (1 << 256), mod >> 1]
    while len(pool) < count:
        width = random.choice((vector_width, vector_width, 16, 32, 64, 128, 256, 256))
        pool.append(sum(bits(random, width, mod) << at for at in range(0, 256, width)))
    return pool


def residues(random: Random) -> int:
    """A register of elements for ML-KEM's or ML-DSA's modulus: all, some or none are below it."""
    width, q = random.choice(((16, 3329), (32, 8380417)))
    limit = 1 << q.bit_length()
    reduced_share = random.choice((1, 1, 0.9, 0.5, 0.1, 0))

    def element() -> int:
        if random.random() < reduced_share:
            return pick(random, range(q))
        return pick(random, range(q, random.choice((limit, limit, 1 << width))))

    return sum(element() << at for at in range(0, 256, width))
