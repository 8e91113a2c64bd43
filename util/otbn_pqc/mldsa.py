"""ML-DSA (FIPS 204). This checks the arguments and draws randomness; a backend does the rest."""

from otbn_isa import InputError
from otbn_pqc.backends import dsa_backend
from otbn_pqc.inputs import given_or_random, parameter_set, require_length
from otbn_pqc.message import Content, Internal, Message, external, external_mu
from otbn_pqc.parameter_sets import MLDSA_SETS
from otbn_pqc.results import DsaKeyPair, Signing, Verification
from otbnsim.simulator import DEFAULT_BACKEND

SEED_BYTES = 32
RND_BYTES = 32


class MlDsa:
    """One parameter set on one machine."""

    def __init__(
        self, name: str, *, config: str | None = None, backend: str = DEFAULT_BACKEND
    ) -> None:
        self.name = parameter_set(name, MLDSA_SETS)
        self._parameters = MLDSA_SETS[self.name]
        self._backend = dsa_backend(self._parameters, config, backend)

    def keygen(self, seed: bytes | None = None) -> DsaKeyPair:
        """Algorithm 1 or, given the seed ξ, Algorithm 6."""
        return self._backend.keygen(given_or_random("the seed", seed, SEED_BYTES, self.name))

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
        rnd = self._rnd(sk, deterministic, rnd)
        return self._backend.sign(sk, external(message, context, prehash), rnd)

    def sign_internal(
        self, sk: bytes, message: Message, *, deterministic: bool = False, rnd: bytes | None = None
    ) -> Signing:
        """Algorithm 7: `message` is the formatted message M'."""
        return self._backend.sign(sk, Internal(message), self._rnd(sk, deterministic, rnd))

    def sign_mu(
        self, sk: bytes, mu: bytes, *, deterministic: bool = False, rnd: bytes | None = None
    ) -> Signing:
        """Algorithm 7, with μ computed elsewhere."""
        rnd = self._rnd(sk, deterministic, rnd)
        return self._backend.sign(sk, external_mu(mu), rnd)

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
        return self._verify(pk, external(message, context, prehash), signature)

    def verify_internal(self, pk: bytes, message: Message, signature: bytes) -> Verification:
        """Algorithm 8: `message` is the formatted message M'."""
        return self._verify(pk, Internal(message), signature)

    def verify_mu(self, pk: bytes, mu: bytes, signature: bytes) -> Verification:
        """Algorithm 8, with μ computed elsewhere."""
        return self._verify(pk, external_mu(mu), signature)

    def _rnd(self, sk: bytes, deterministic: bool, rnd: bytes | None) -> bytes:
        """Checks the signer's arguments, before any of the message is read."""
        require_length("sk", sk, self._parameters.private_key_bytes, self.name)
        if deterministic:
            if rnd is not None:
                raise InputError("deterministic signing takes no rnd")
            rnd = bytes(RND_BYTES)
        return given_or_random("rnd", rnd, RND_BYTES, self.name)

    def _verify(self, pk: bytes, content: Content, signature: bytes) -> Verification:
        if len(signature) != self._parameters.output_bytes:  # §3.6.2
            return Verification(valid=False, cycles=0)
        return self._backend.verify(pk, content, signature)
