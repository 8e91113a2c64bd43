"""What key files need to know of each parameter set."""

from dataclasses import dataclass

from otbn_isa import InputError
from otbn_pqc import mldsa, mlkem
from otbn_pqc.message import tr_of_pk, tr_of_sk
from otbn_pqc.parameter_sets import MLDSA_SETS, MLKEM_SETS

_NIST_ALGORITHMS = "2.16.840.1.101.3.4"


@dataclass(frozen=True)
class Algorithm:
    name: str
    oid: str
    seed_bytes: int
    public_bytes: int
    private_bytes: int

    @property
    def is_kem(self) -> bool:
        return self.name in MLKEM_SETS

    def expand(self, seed: bytes, config: str | None, backend: str) -> tuple[bytes, bytes]:
        """The public and the private key of a seed, computed on OTBN."""
        if self.is_kem:
            d, z = seed[: mlkem.SEED_BYTES], seed[mlkem.SEED_BYTES :]
            kem_keys = mlkem.MlKem(self.name, config=config, backend=backend).keygen(d, z)
            return kem_keys.ek, kem_keys.dk
        dsa_keys = mldsa.MlDsa(self.name, config=config, backend=backend).keygen(seed)
        return dsa_keys.pk, dsa_keys.sk

    def public_within(self, private: bytes) -> bytes | None:
        """In dk, ek is followed by its hash and z. An sk holds only the hash of pk."""
        return private[-64 - self.public_bytes : -64] if self.is_kem else None

    def try_out(self, private: bytes, config: str | None, backend: str) -> None:
        """Refuse a damaged dk, which implicit rejection would hide: FIPS 203, §7.1."""
        if ek := self.public_within(private):
            kem = mlkem.MlKem(self.name, config=config, backend=backend)
            sent = kem.encaps(ek)
            if kem.decaps(private, sent.ciphertext).shared_secret != sent.shared_secret:
                raise InputError("the key is damaged: it cannot decapsulate for its own public key")

    def is_pair(self, public: bytes, private: bytes) -> bool:
        if self.is_kem:
            return public == self.public_within(private)
        return tr_of_pk(public) == tr_of_sk(private)


ALGORITHMS = {
    name: Algorithm(name, f"{_NIST_ALGORITHMS}.{branch}.{arc}", seed_bytes, public, private)
    for parameter_sets, branch, first_arc, seed_bytes in (
        (MLKEM_SETS, 4, 1, 2 * mlkem.SEED_BYTES),
        (MLDSA_SETS, 3, 17, mldsa.SEED_BYTES),
    )
    for arc, (name, public, private, _) in enumerate(parameter_sets.values(), first_arc)
}
