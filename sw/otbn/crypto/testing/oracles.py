"""kyber-py and dilithium-py by parameter set, and the key pairs of a sideloaded key."""

from hashlib import shake_256
from typing import Any

from dilithium_py.ml_dsa import ML_DSA_44, ML_DSA_65, ML_DSA_87
from kyber_py.ml_kem import ML_KEM_512, ML_KEM_768, ML_KEM_1024

KEMS = {"mlkem512": ML_KEM_512, "mlkem768": ML_KEM_768, "mlkem1024": ML_KEM_1024}
DSAS = {"mldsa44": ML_DSA_44, "mldsa65": ML_DSA_65, "mldsa87": ML_DSA_87}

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
