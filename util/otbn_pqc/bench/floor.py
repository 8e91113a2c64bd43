"""The Keccak floor: the mean cycles of the permutations that the standards demand of an operation.

No program can be faster on average with one Keccak core, whatever the instruction set.
"""

from itertools import count, takewhile
from math import comb

from otbn_pqc.parameter_sets import MLDSA_SETS, MLKEM_SETS

_PERMUTATION_CYCLES = 24 * 4
_SHAKE128_RATE, _RATE = 168, 136  # The latter is that of SHAKE256 and SHA3-256.
_COEFFICIENTS = 256

# k, l, η, and the bits of a coefficient of w1: FIPS 204, Table 1.
_MLDSA = {"ML-DSA-44": (4, 4, 2, 6), "ML-DSA-65": (6, 5, 4, 4), "ML-DSA-87": (8, 7, 2, 4)}


def _blocks_to_absorb(size: int) -> int:
    return size // _RATE + 1


def _blocks_to_sample(candidates_per_block: int, chance: float) -> float:
    """The mean for one polynomial: the sum of the chances that 0, 1, 2, ... blocks fall short."""

    def falls_short(blocks: int) -> float:
        n = blocks * candidates_per_block
        kept = range(min(n + 1, _COEFFICIENTS))
        return sum(comb(n, i) * chance**i * (1 - chance) ** (n - i) for i in kept)

    return sum(takewhile(lambda term: term > 1e-9, map(falls_short, count())))


def _mlkem_permutations(name: str) -> dict[str, float]:
    _, ek_bytes, _, ciphertext_bytes = MLKEM_SETS[name]
    k = ek_bytes // 384
    noise = 2 if k == 2 else 1  # For η1 = 3, the PRF gives 192 bytes.
    matrix = k * k * _blocks_to_sample(_SHAKE128_RATE * 8 // 12, 3329 / 2**12)
    common = 1 + _blocks_to_absorb(ek_bytes) + matrix + k * noise  # G, H, A, and s or y.
    encaps = common + k + 1
    return {
        "keygen": common + k * noise,
        "encaps": encaps,
        "decaps": encaps + _blocks_to_absorb(32 + ciphertext_bytes),
    }


def _mldsa_permutations(name: str, attempts: float) -> dict[str, float]:
    """For a message so short that μ takes one permutation."""
    rows, columns, eta, w1_bits = _MLDSA[name]
    matrix = rows * columns * _blocks_to_sample(_SHAKE128_RATE // 3, 8380417 / 2**23)
    secrets = (rows + columns) * _blocks_to_sample(2 * _RATE, {2: 15, 4: 9}[eta] / 16)
    tr = _blocks_to_absorb(MLDSA_SETS[name].public_key_bytes)
    challenge = _blocks_to_absorb(64 + rows * 32 * w1_bits) + 1
    mask = 5 * columns  # Of 576 or 640 bytes each.
    return {
        "keygen": 1 + matrix + secrets + tr,
        "sign": 2 + matrix + attempts * (mask + challenge),
        "verify": 1 + matrix + tr + challenge,
    }


def floor_cycles(parameter_set: str, operation: str, attempts: float = 1) -> int:
    if parameter_set in _MLDSA:
        permutations = _mldsa_permutations(parameter_set, attempts)
    else:
        permutations = _mlkem_permutations(parameter_set)
    return round(_PERMUTATION_CYCLES * permutations[operation])
