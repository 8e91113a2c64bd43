"""Keys that know their algorithm, and can be stored."""

import hmac
from dataclasses import dataclass, field
from typing import Self

from otbn_isa import InputError
from otbn_isa.errors import located
from otbn_isa.files import MIB, Output, StrPath, read_bytes, write_together
from otbn_pqc.inputs import given_or_random, parameter_set, require_length
from otbn_pqc.keys import pem
from otbn_pqc.keys.algorithms import ALGORITHMS
from otbn_pqc.keys.der import Contents, decode, encode_private, encode_public
from otbnsim.simulator import DEFAULT_BACKEND

MAX_KEY_BYTES = MIB
FORMS = ("seed", "expanded", "combined")


@dataclass(frozen=True)
class PublicKey:
    algorithm: str
    raw: bytes

    def __post_init__(self) -> None:
        algorithm = ALGORITHMS[parameter_set(self.algorithm, ALGORITHMS)]
        require_length("the public key", self.raw, algorithm.public_bytes, algorithm.name)
        object.__setattr__(self, "algorithm", algorithm.name)

    @classmethod
    def decode(
        cls, data: bytes, *, config: str | None = None, backend: str = DEFAULT_BACKEND
    ) -> Self:
        """Read PEM or DER. A private key gives its public key."""
        contents = _contents(data, pem.PUBLIC)
        public = contents.public
        if contents.seed or contents.expanded:
            public = _complete(contents, config, backend).public
        if public is None:
            raise InputError(
                "an expanded ML-DSA key holds neither its public key nor its seed; "
                "give the public key"
            )
        return cls(contents.algorithm.name, public)

    @classmethod
    def load(
        cls, path: StrPath, *, config: str | None = None, backend: str = DEFAULT_BACKEND
    ) -> Self:
        data = read_bytes(path, MAX_KEY_BYTES)
        with located(str(path)):
            return cls.decode(data, config=config, backend=backend)

    def encode(self, *, der: bool = False) -> bytes:
        encoded = encode_public(ALGORITHMS[self.algorithm], self.raw)
        return encoded if der else pem.armour(encoded, pem.PUBLIC)

    def save(self, path: StrPath, *, der: bool = False) -> None:
        write_together(Output(path, self.encode(der=der)))


@dataclass(frozen=True)
class PrivateKey:
    algorithm: str
    raw: bytes = field(repr=False)
    seed: bytes | None = field(default=None, repr=False, init=False)
    public_key: PublicKey | None = field(default=None, repr=False, init=False)

    def __post_init__(self) -> None:
        algorithm = ALGORITHMS[parameter_set(self.algorithm, ALGORITHMS)]
        require_length("the expanded key", self.raw, algorithm.private_bytes, algorithm.name)
        object.__setattr__(self, "algorithm", algorithm.name)
        if public := algorithm.public_within(self.raw):
            object.__setattr__(self, "public_key", PublicKey(algorithm.name, public))

    @classmethod
    def generate(
        cls,
        algorithm: str,
        seed: bytes | None = None,
        *,
        config: str | None = None,
        backend: str = DEFAULT_BACKEND,
    ) -> Self:
        known = ALGORITHMS[parameter_set(algorithm, ALGORITHMS)]
        seed = given_or_random("the seed", seed, known.seed_bytes, known.name)
        return cls._of(Contents(known, seed=seed), config, backend)

    @classmethod
    def decode(
        cls, data: bytes, *, config: str | None = None, backend: str = DEFAULT_BACKEND
    ) -> Self:
        """Read PEM or DER, in any form."""
        return cls._of(_contents(data, pem.PRIVATE), config, backend)

    @classmethod
    def load(
        cls, path: StrPath, *, config: str | None = None, backend: str = DEFAULT_BACKEND
    ) -> Self:
        data = read_bytes(path, MAX_KEY_BYTES)
        with located(str(path)):
            return cls.decode(data, config=config, backend=backend)

    def encode(self, *, form: str | None = None, der: bool = False) -> bytes:
        """The default form is the seed, if it is known."""
        form = form or ("seed" if self.seed else "expanded")
        if form not in FORMS:
            raise InputError(f"unknown form {form!r:.40}; choose from {', '.join(FORMS)}")
        if form != "expanded" and not self.seed:
            raise InputError(f"the {form} form needs the seed, which this key has lost")
        encoded = encode_private(
            ALGORITHMS[self.algorithm],
            seed=None if form == "expanded" else self.seed,
            expanded=None if form == "seed" else self.raw,
        )
        return encoded if der else pem.armour(encoded, pem.PRIVATE)

    def save(self, path: StrPath, *, form: str | None = None, der: bool = False) -> None:
        write_together(Output(path, self.encode(form=form, der=der), secret=True))

    @classmethod
    def _of(cls, contents: Contents, config: str | None, backend: str) -> Self:
        whole = _complete(contents, config, backend)
        name = whole.algorithm.name
        if whole.expanded is None:
            raise InputError(f"an {name} public key, but a private key is needed")
        if not whole.seed:
            whole.algorithm.try_out(whole.expanded, config, backend)
        key = cls(name, whole.expanded)
        object.__setattr__(key, "seed", whole.seed)
        if whole.public:
            object.__setattr__(key, "public_key", PublicKey(name, whole.public))
        return key


def _contents(data: bytes, wanted: str) -> Contents:
    if len(data) > MAX_KEY_BYTES:
        raise InputError(f"larger than the limit of {MAX_KEY_BYTES // MIB} MiB")
    return decode(pem.unarmour(data, wanted))


def _complete(contents: Contents, config: str | None, backend: str) -> Contents:
    """Derive the parts that are missing, and check that those given agree."""
    algorithm, public, expanded = contents.algorithm, None, contents.expanded
    if contents.seed:
        public, expanded = algorithm.expand(contents.seed, config, backend)
        if contents.expanded and not hmac.compare_digest(expanded, contents.expanded):
            raise InputError("the seed disagrees with the expanded key")
    if expanded is None:
        return contents
    if contents.public and not algorithm.is_pair(contents.public, expanded):
        raise InputError("the public key disagrees with the private key")
    public = public or contents.public or algorithm.public_within(expanded)
    return Contents(algorithm, public, contents.seed, expanded)
