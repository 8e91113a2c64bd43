"""The backends on which Python is OTBN's host: it writes an app's inputs to DMEM, and runs it."""

from otbn_pqc.apps import APP_MESSAGE_BYTES, App, hardened
from otbn_pqc.message import Content, Mu, formatted_or_mu, tr_of_pk, tr_of_sk
from otbn_pqc.parameter_sets import ParameterSet
from otbn_pqc.results import (
    Decapsulation,
    DsaKeyPair,
    Encapsulation,
    KemKeyPair,
    KeyCheck,
    Signing,
    Verification,
)

_WORD_BYTES = 32


class DirectKem:
    def __init__(self, parameters: ParameterSet, config: str | None, backend: str) -> None:
        self._parameters = parameters
        self._keygen = App(f"{parameters.prefix}_keygen", config, backend)
        self._encaps = App(f"{parameters.prefix}_encaps", config, backend)
        self._decaps = App(f"{parameters.prefix}_decaps", config, backend)

    def keygen(self, d: bytes, z: bytes) -> KemKeyPair:
        outputs = self._keygen.run(seed_d=d, seed_z=z)
        return KemKeyPair(ek=outputs["ek"], dk=outputs["dk"], cycles=outputs.cycles)

    def encaps(self, ek: bytes, m: bytes) -> Encapsulation | None:
        outputs = self._encaps.run(ek=ek, message=m)
        if not outputs.boolean("key_valid"):
            return None
        return Encapsulation(
            ciphertext=outputs["ciphertext"],
            shared_secret=outputs["shared_secret"],
            cycles=outputs.cycles,
        )

    def decaps(self, dk: bytes, ciphertext: bytes) -> Decapsulation | None:
        outputs = self._decaps.run(dk=dk, ciphertext=ciphertext)
        if not outputs.boolean("key_valid"):
            return None
        return Decapsulation(shared_secret=outputs["shared_secret"], cycles=outputs.cycles)

    def check_encapsulation_key(self, ek: bytes) -> KeyCheck:
        if len(ek) != self._parameters.public_key_bytes:
            return KeyCheck(valid=False, cycles=0)
        outputs = self._encaps.run(ek=ek, message=bytes(_WORD_BYTES))
        return KeyCheck(valid=outputs.boolean("key_valid"), cycles=outputs.cycles)

    def check_decapsulation_key(self, dk: bytes) -> KeyCheck:
        if len(dk) != self._parameters.private_key_bytes:
            return KeyCheck(valid=False, cycles=0)
        outputs = self._decaps.run(dk=dk, ciphertext=bytes(self._parameters.output_bytes))
        return KeyCheck(valid=outputs.boolean("key_valid"), cycles=outputs.cycles)


class DirectDsa:
    def __init__(self, parameters: ParameterSet, config: str | None, backend: str) -> None:
        self._parameters = parameters
        self._keygen = App(f"{parameters.prefix}_keygen", config, backend)
        self._sign = App(f"{parameters.prefix}_sign", config, backend)
        self._verify = App(f"{parameters.prefix}_verify", config, backend)

    def keygen(self, seed: bytes) -> DsaKeyPair:
        outputs = self._keygen.run(seed=seed)
        return DsaKeyPair(pk=outputs["pk"], sk=outputs["sk"], cycles=outputs.cycles)

    def sign(self, sk: bytes, content: Content, rnd: bytes) -> Signing:
        outputs = self._sign.run(sk=sk, rnd=rnd, **_message_inputs(content, tr_of_sk(sk)))
        return Signing(
            signature=outputs["signature"],
            attempts=int.from_bytes(outputs["attempts"], "little"),
            cycles=outputs.cycles,
        )

    def verify(self, pk: bytes, content: Content, signature: bytes) -> Verification:
        if len(pk) != self._parameters.public_key_bytes:
            return Verification(valid=False, cycles=0)
        inputs = _message_inputs(content, tr_of_pk(pk))
        outputs = self._verify.run(pk=pk, signature=signature, **inputs)
        return Verification(valid=outputs.boolean("signature_valid"), cycles=outputs.cycles)


def _message_inputs(content: Content, tr: bytes) -> dict[str, bytes]:
    message = formatted_or_mu(content, tr, APP_MESSAGE_BYTES)
    if isinstance(message, Mu):
        return {"mu_given": hardened(True), "mu": message.mu}
    return {
        "mu_given": hardened(False),
        "message": message + bytes(-len(message) % _WORD_BYTES),
        "message_bytes": len(message).to_bytes(4, "little"),
    }
