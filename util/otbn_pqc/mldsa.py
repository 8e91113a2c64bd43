"""ML-DSA (FIPS 204). The host checks lengths and formats messages; OTBN does the rest."""

import hashlib
from dataclasses import dataclass, field

from otbn_isa import InputError
from otbn_pqc.apps import App
from otbn_pqc.inputs import given_or_random, parameter_set, require_length
from otbn_pqc.message import Message, chunks, formatted, message_inputs, mu_inputs
from otbnsim.simulator import DEFAULT_BACKEND

SEED_BYTES = 32
RND_BYTES = 32

# Bytes in a public key, a private key and a signature: FIPS 204, Table 2.
PARAMETER_SETS = {
    "ML-DSA-44": (1312, 2560, 2420),
    "ML-DSA-65": (1952, 4032, 3309),
    "ML-DSA-87": (2592, 4896, 4627),
}


@dataclass(frozen=True, kw_only=True)
class DsaKeyPair:
    pk: bytes
    sk: bytes = field(repr=False)
    cycles: int


@dataclass(frozen=True, kw_only=True)
class Signing:
    signature: bytes
    attempts: int
    cycles: int


@dataclass(frozen=True, kw_only=True)
class Verification:
    """True if the signature is valid."""

    valid: bool
    cycles: int

    def __bool__(self) -> bool:
        return self.valid


def tr_of_pk(pk: bytes) -> bytes:
    return hashlib.shake_256(pk).digest(64)


def tr_of_sk(sk: bytes) -> bytes:
    return sk[64:128]  # After ρ and K: Algorithm 24.


class MlDsa:
    """One parameter set on one machine."""

    def __init__(
        self, name: str, *, config: str | None = None, backend: str = DEFAULT_BACKEND
    ) -> None:
        self.name = parameter_set(name, PARAMETER_SETS)
        self._pk_bytes, self._sk_bytes, self._signature_bytes = PARAMETER_SETS[self.name]
        prefix = self.name.replace("-", "").lower()
        self._keygen_app = App(f"{prefix}_keygen", config, backend)
        self._sign_app = App(f"{prefix}_sign", config, backend)
        self._verify_app = App(f"{prefix}_verify", config, backend)

    def keygen(self, seed: bytes | None = None) -> DsaKeyPair:
        """Algorithm 1 or, given the seed ξ, Algorithm 6."""
        seed = given_or_random("the seed", seed, SEED_BYTES, self.name)
        outputs = self._keygen_app.run(seed=seed)
        return DsaKeyPair(pk=outputs["pk"], sk=outputs["sk"], cycles=outputs.cycles)

    def sign(
        self,
        sk: bytes,
        message: Message,
        *,
        context: bytes = b"",
        prehash: str | None = None,
        deterministic: bool = False,
        rnd: bytes | None = None,
    ) -> Signing:
        """Algorithm 2 or, with a pre-hash, Algorithm 4."""
        inputs = self._signer_inputs(sk, deterministic, rnd)
        return self._sign(
            inputs | message_inputs(formatted(message, context, prehash), tr_of_sk(sk))
        )

    def sign_internal(
        self, sk: bytes, message: Message, *, deterministic: bool = False, rnd: bytes | None = None
    ) -> Signing:
        """Algorithm 7: `message` is the formatted message M'."""
        inputs = self._signer_inputs(sk, deterministic, rnd)
        return self._sign(inputs | message_inputs(chunks(message), tr_of_sk(sk)))

    def sign_mu(
        self, sk: bytes, mu: bytes, *, deterministic: bool = False, rnd: bytes | None = None
    ) -> Signing:
        """Algorithm 7, with μ computed elsewhere."""
        return self._sign(self._signer_inputs(sk, deterministic, rnd) | mu_inputs(mu))

    def verify(
        self,
        pk: bytes,
        message: Message,
        signature: bytes,
        *,
        context: bytes = b"",
        prehash: str | None = None,
    ) -> Verification:
        """Algorithm 3 or, with a pre-hash, Algorithm 5."""
        inputs = message_inputs(formatted(message, context, prehash), tr_of_pk(pk))
        return self._verify(pk, signature, inputs)

    def verify_internal(self, pk: bytes, message: Message, signature: bytes) -> Verification:
        """Algorithm 8: `message` is the formatted message M'."""
        return self._verify(pk, signature, message_inputs(chunks(message), tr_of_pk(pk)))

    def verify_mu(self, pk: bytes, mu: bytes, signature: bytes) -> Verification:
        """Algorithm 8, with μ computed elsewhere."""
        return self._verify(pk, signature, mu_inputs(mu))

    def _signer_inputs(self, sk: bytes, deterministic: bool, rnd: bytes | None) -> dict[str, bytes]:
        require_length("sk", sk, self._sk_bytes, self.name)
        if deterministic:
            if rnd is not None:
                raise InputError("deterministic signing takes no rnd")
            rnd = bytes(RND_BYTES)
        return {"sk": sk, "rnd": given_or_random("rnd", rnd, RND_BYTES, self.name)}

    def _sign(self, inputs: dict[str, bytes]) -> Signing:
        outputs = self._sign_app.run(**inputs)
        return Signing(
            signature=outputs["signature"],
            attempts=int.from_bytes(outputs["attempts"], "little"),
            cycles=outputs.cycles,
        )

    def _verify(self, pk: bytes, signature: bytes, inputs: dict[str, bytes]) -> Verification:
        if (len(pk), len(signature)) != (self._pk_bytes, self._signature_bytes):  # §3.6.2
            return Verification(valid=False, cycles=0)
        outputs = self._verify_app.run(pk=pk, signature=signature, **inputs)
        return Verification(valid=outputs.boolean("signature_valid"), cycles=outputs.cycles)
