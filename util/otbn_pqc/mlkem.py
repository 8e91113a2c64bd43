"""ML-KEM (FIPS 203). The host checks lengths and moves bytes; OTBN does the rest."""

from dataclasses import dataclass, field

from otbn_isa import InputError
from otbn_pqc.apps import App
from otbn_pqc.inputs import given_or_random, parameter_set, require_length
from otbnsim.simulator import DEFAULT_BACKEND

SEED_BYTES = 32

# Bytes in an encapsulation key, a decapsulation key and a ciphertext: FIPS 203, Table 3.
PARAMETER_SETS = {
    "ML-KEM-512": (800, 1632, 768),
    "ML-KEM-768": (1184, 2400, 1088),
    "ML-KEM-1024": (1568, 3168, 1568),
}


@dataclass(frozen=True, kw_only=True)
class KemKeyPair:
    ek: bytes
    dk: bytes = field(repr=False)
    cycles: int


@dataclass(frozen=True, kw_only=True)
class Encapsulation:
    ciphertext: bytes
    shared_secret: bytes = field(repr=False)
    cycles: int


@dataclass(frozen=True, kw_only=True)
class Decapsulation:
    shared_secret: bytes = field(repr=False)
    cycles: int


@dataclass(frozen=True, kw_only=True)
class KeyCheck:
    """True if the key is valid."""

    valid: bool
    cycles: int

    def __bool__(self) -> bool:
        return self.valid


class MlKem:
    """One parameter set on one machine."""

    def __init__(
        self, name: str, *, config: str | None = None, backend: str = DEFAULT_BACKEND
    ) -> None:
        self.name = parameter_set(name, PARAMETER_SETS)
        self._ek_bytes, self._dk_bytes, self._ciphertext_bytes = PARAMETER_SETS[self.name]
        prefix = self.name.replace("-", "").lower()
        self._keygen = App(f"{prefix}_keygen", config, backend)
        self._encaps = App(f"{prefix}_encaps", config, backend)
        self._decaps = App(f"{prefix}_decaps", config, backend)

    def keygen(self, d: bytes | None = None, z: bytes | None = None) -> KemKeyPair:
        """Algorithm 19 or, given the seeds, Algorithm 16."""
        if (d is None) != (z is None):
            raise InputError("give both seeds, d and z, or neither")
        outputs = self._keygen.run(seed_d=self._seed("d", d), seed_z=self._seed("z", z))
        return KemKeyPair(ek=outputs["ek"], dk=outputs["dk"], cycles=outputs.cycles)

    def encaps(self, ek: bytes, m: bytes | None = None) -> Encapsulation:
        """The checks of §7.2, then Algorithm 20 or, given `m`, Algorithm 17."""
        require_length("ek", ek, self._ek_bytes, self.name)
        outputs = self._encaps.run(ek=ek, message=self._seed("m", m))
        if not outputs.boolean("key_valid"):
            raise InputError("ek fails the modulus check: it holds a coefficient of 3329 or more")
        return Encapsulation(
            ciphertext=outputs["ciphertext"],
            shared_secret=outputs["shared_secret"],
            cycles=outputs.cycles,
        )

    def decaps(self, dk: bytes, ciphertext: bytes) -> Decapsulation:
        """The checks of §7.3, then Algorithm 21. A forged ciphertext gives an unrelated secret."""
        require_length("dk", dk, self._dk_bytes, self.name)
        require_length("the ciphertext", ciphertext, self._ciphertext_bytes, self.name)
        outputs = self._decaps.run(dk=dk, ciphertext=ciphertext)
        if not outputs.boolean("key_valid"):
            raise InputError("dk fails the hash check: its ek does not match the hash beside it")
        return Decapsulation(shared_secret=outputs["shared_secret"], cycles=outputs.cycles)

    def check_encapsulation_key(self, ek: bytes) -> KeyCheck:
        """The length and modulus checks of §7.2, by a trial encapsulation."""
        if len(ek) != self._ek_bytes:
            return KeyCheck(valid=False, cycles=0)
        outputs = self._encaps.run(ek=ek, message=bytes(SEED_BYTES))
        return KeyCheck(valid=outputs.boolean("key_valid"), cycles=outputs.cycles)

    def check_decapsulation_key(self, dk: bytes) -> KeyCheck:
        """The length and hash checks of §7.3, by a trial decapsulation."""
        if len(dk) != self._dk_bytes:
            return KeyCheck(valid=False, cycles=0)
        outputs = self._decaps.run(dk=dk, ciphertext=bytes(self._ciphertext_bytes))
        return KeyCheck(valid=outputs.boolean("key_valid"), cycles=outputs.cycles)

    def _seed(self, what: str, given: bytes | None) -> bytes:
        return given_or_random(what, given, SEED_BYTES, self.name)
