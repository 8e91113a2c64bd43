"""A ready call of each operation, with what kyber-py or dilithium-py says that it gives."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

from dilithium_py import ml_dsa
from kyber_py import ml_kem

from crypto_testing.firmware import Firmware, Status
from crypto_testing.structs import TRUE, UNWRITTEN, Buffer, PrivateKey, PublicKey, Struct, Verdict

PURE = 0xE4FD3000
EXTERNAL_MU = 0x0AC45400
INTERNAL = 0x61608FF0
SIGN_RND = 0x7138777C
SIGN_DET = 0x8ACCEA7F


class ParameterSet(NamedTuple):
    key_mode: int
    oracle: Any
    domain: bytes  # What sets its sideloaded seed apart.


SETS = {
    "mlkem512": ParameterSet(0xABC091B, ml_kem.ML_KEM_512, bytes([203, 2])),
    "mlkem768": ParameterSet(0xABC0731, ml_kem.ML_KEM_768, bytes([203, 3])),
    "mlkem1024": ParameterSet(0xABC0AD4, ml_kem.ML_KEM_1024, bytes([203, 4])),
    "mldsa44": ParameterSet(0xABC007D, ml_dsa.ML_DSA_44, bytes([204, 4])),
    "mldsa65": ParameterSet(0xABC0F06, ml_dsa.ML_DSA_65, bytes([204, 6])),
    "mldsa87": ParameterSet(0xABC0CEE, ml_dsa.ML_DSA_87, bytes([204, 8])),
}

_OPERATIONS = {
    "mlkem": ["keygen", "encaps", "decaps", "sideload_keygen", "sideload_decaps"],
    "mldsa": ["keygen", "sign", "verify", "sideload_keygen", "sideload_sign"],
}

APPS = [f"{name}_{operation}" for name in SETS for operation in _OPERATIONS[name[:5]]]


def noise(label: object, length: int) -> bytes:
    return hashlib.shake_128(repr(label).encode()).digest(length)


class KeyPair:
    """The keys that OTBN derives from the key manager's `shares`, and so from `seed`."""

    def __init__(self, name: str, number: int) -> None:
        self.mode, self.oracle, domain = SETS[name]
        self.shares = noise((number, 0), 48), noise((number, 1), 48)
        root = bytes(a ^ b for a, b in zip(*self.shares, strict=True))
        self.seed = hashlib.shake_256(root + domain).digest(64 if "kem" in name else 32)
        self.public, self.private = self.oracle.key_derive(self.seed)
        if "kem" in name:
            self.hash = hashlib.sha3_256(self.public).digest() + bytes(32)
            private_parts = self.private[: len(self.public) - 32]
        else:
            self.hash = hashlib.shake_256(self.public).digest(64)
            private_parts = self.private[32:64] + self.private[128:]
        self.secrets = [*self.shares, root, self.seed, private_parts]

    def public_key(self, firmware: Firmware) -> PublicKey:
        return PublicKey(firmware, self.mode, self.public)

    def private_key(self, firmware: Firmware, sideload: bool = False) -> PrivateKey:
        """A hardware-backed key is also put on the sideload port."""
        if sideload:
            first, second = (int.from_bytes(share, "little") for share in self.shares)
            firmware.soc.set_sideload_key((first, second))
        blob = self.hash if sideload else self.private
        return PrivateKey(firmware, self.mode, len(self.private), blob)


@cache
def key_pair(name: str, number: int = 0) -> KeyPair:
    return KeyPair(name, number)


@cache
def signature_of(name: str, formatted: bytes, rnd: bytes = bytes(32), number: int = 0) -> bytes:
    keys = key_pair(name, number)
    signature: bytes = keys.oracle._sign_internal(keys.private, formatted, rnd)
    return signature + bytes(-len(signature) % 4)


@dataclass
class Call:
    firmware: Firmware
    function: str
    arguments: dict[str, Any]
    expected: dict[str, bytes]  # For the arguments that are outputs.
    secrets: list[bytes] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.reset()

    @property
    def outputs(self) -> dict[str, bytes]:
        return {name: self.arguments[name].content for name in self.expected}

    @property
    def structs(self) -> dict[str, Struct]:
        return {name: value for name, value in self.arguments.items() if isinstance(value, Struct)}

    def reset(self) -> None:
        for name, value in self.expected.items():
            self.arguments[name].content = UNWRITTEN * len(value)

    def run(self, during: Callable[[], object] | None = None, **changes: Any) -> Status:
        arguments = self.arguments | changes
        return self.firmware.call(self.function, *arguments.values(), during=during)

    def start(self) -> Status:
        """Without the seed, which only the whole call takes."""
        names = [name for name in self.arguments if name not in (*self.expected, "seed")]
        function = self.function.removesuffix("_seeded") + "_async_start"
        return self.firmware.call(function, *(self.arguments[name] for name in names))

    def finalize(self, during: Callable[[], object] | None = None, **changes: Any) -> Status:
        names = [name for name in self.arguments if name in (*self.expected, "signature")]
        function = self.function.removesuffix("_seeded").replace("_sideload", "")
        arguments = ((self.arguments | changes)[name] for name in names)
        return self.firmware.call(function + "_async_finalize", *arguments, during=during)


def prepare(firmware: Firmware, app: str, number: int = 0, **options: Any) -> Call:
    """The app's function, or its seeded form if it would be random. `number` chooses the inputs."""
    name, *sideload, operation = app.split("_")
    builder: Callable[..., Call] = {
        "keygen": _keygen,
        "encaps": _encaps,
        "decaps": _decaps,
        "sign": _sign,
        "verify": _verify,
    }[operation]
    call = builder(firmware, name, number, bool(sideload), **options)
    call.function = f"otcrypto_{app}" + "_seeded" * ("seed" in call.arguments)
    call.secrets += key_pair(name, number).secrets
    return call


def _keygen(firmware: Firmware, name: str, number: int, sideload: bool) -> Call:
    keys = key_pair(name, number)
    arguments = ({} if sideload else {"seed": Buffer(firmware, keys.seed)}) | {
        "public_key": keys.public_key(firmware),
        "private_key": keys.private_key(firmware, sideload),
    }
    expected = {"public_key": keys.public, "private_key": keys.hash if sideload else keys.private}
    for key in expected:
        arguments[key]["checksum"] = 0
    return Call(firmware, "", arguments, expected)


def _encapsulation(name: str, number: int) -> tuple[bytes, bytes, bytes]:
    """m, the shared secret and the ciphertext."""
    keys, m = key_pair(name, number), noise(("m", number), 32)
    secret, ciphertext = keys.oracle._encaps_internal(keys.public, m)
    return m, secret, ciphertext


def _encaps(firmware: Firmware, name: str, number: int, _: bool) -> Call:
    m, secret, ciphertext = _encapsulation(name, number)
    arguments = {
        "public_key": key_pair(name, number).public_key(firmware),
        "seed": Buffer(firmware, m),
        "ciphertext": Buffer(firmware, ciphertext, 4),
        "shared_secret": Buffer(firmware, secret, 4),
    }
    expected = {"ciphertext": ciphertext, "shared_secret": secret}
    return Call(firmware, "", arguments, expected, [m, secret])


def _decaps(firmware: Firmware, name: str, number: int, sideload: bool) -> Call:
    m, secret, ciphertext = _encapsulation(name, number)
    arguments = {
        "private_key": key_pair(name, number).private_key(firmware, sideload),
        "ciphertext": Buffer(firmware, ciphertext, 4),
        "shared_secret": Buffer(firmware, secret, 4),
    }
    return Call(firmware, "", arguments, {"shared_secret": secret}, [m, secret])


def _signed_message(
    firmware: Firmware,
    name: str,
    number: int,
    message: bytes = noise("message", 64),
    context: bytes = b"",
    misalignment: int = 0,
) -> tuple[dict[str, Any], bytes]:
    arguments = {
        "message": Buffer(firmware, message, misalignment=misalignment),
        "context": Buffer(firmware, context, misalignment=misalignment),
    }
    return arguments, signature_of(
        name, bytes([0, len(context)]) + context + message, number=number
    )


def _sign(firmware: Firmware, name: str, number: int, sideload: bool, **options: Any) -> Call:
    message, signature = _signed_message(firmware, name, number, **options)
    arguments = {
        "private_key": key_pair(name, number).private_key(firmware, sideload),
        **message,
        "hash_mode": PURE,
        "sign_mode": SIGN_DET,
        "signature": Buffer(firmware, signature, 4),
    }
    return Call(firmware, "", arguments, {"signature": signature})


def _verify(firmware: Firmware, name: str, number: int, _: bool, **options: Any) -> Call:
    message, signature = _signed_message(firmware, name, number, **options)
    arguments = {
        "public_key": key_pair(name, number).public_key(firmware),
        **message,
        "signature": Buffer(firmware, signature, 4),
        "hash_mode": PURE,
        "result": Verdict(firmware),
    }
    return Call(firmware, "", arguments, {"result": TRUE.to_bytes(4, "little")})
