"""The key pairs that a sideloaded key stands for, by kyber-py and dilithium-py."""

from hashlib import shake_256
from typing import Any

# The two shares that the simulator's key manager has by default.
DEFAULT_SHARES = (int("deadbeef" * 12, 16), int("baadf00d" * 12, 16))


def _seeds(shares: tuple[int, int], standard: int, k: int) -> bytes:
    key = (shares[0] ^ shares[1]).to_bytes(48, "little")
    return shake_256(key + bytes([standard, k])).digest(64)


def mlkem_key_pair(kem: Any, shares: tuple[int, int] = DEFAULT_SHARES) -> tuple[bytes, bytes]:
    seeds = _seeds(shares, 203, kem.k)
    ek, dk = kem._keygen_internal(seeds[:32], seeds[32:])
    return ek, dk


def mldsa_key_pair(dsa: Any, shares: tuple[int, int] = DEFAULT_SHARES) -> tuple[bytes, bytes]:
    pk, sk = dsa._keygen_internal(_seeds(shares, 204, dsa.k)[:32])
    return pk, sk
