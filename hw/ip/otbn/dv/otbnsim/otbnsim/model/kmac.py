"""The KMAC port: what it hashes, by pycryptodome. kmac_pace says when."""

import io
from collections.abc import Callable
from typing import NamedTuple, Protocol

from Crypto.Hash import SHA3_224, SHA3_256, SHA3_384, SHA3_512, SHAKE128, SHAKE256

from otbnsim.errors import DeadlockError
from otbnsim.model.kmac_pace import EagerPace, Pace, PaperPace
from otbnsim.model.machine import WORD, Machine
from otbnsim.model.semantics import SPECIALS, Special

_RELEASE = 1 << 31
_STATUS_DONE, _STATUS_READY, _STATUS_ERROR = 1, 2, 4


class Stream(Protocol):
    def read(self, size: int, /) -> bytes: ...


class _Function(NamedTuple):
    rate: int
    output: Callable[[bytes], Stream]


# By strength.
SHA3 = {
    224: _Function(144, lambda message: io.BytesIO(SHA3_224.new(message).digest())),
    256: _Function(136, lambda message: io.BytesIO(SHA3_256.new(message).digest())),
    384: _Function(104, lambda message: io.BytesIO(SHA3_384.new(message).digest())),
    512: _Function(72, lambda message: io.BytesIO(SHA3_512.new(message).digest())),
}
SHAKE = {128: _Function(168, SHAKE128.new), 256: _Function(136, SHAKE256.new)}

# By the low five bits of kmac_cfg. The paper's simulator takes mode 1 for SHAKE too.
_FUNCTIONS = {
    **dict(zip((0x04, 0x08, 0x0C, 0x10), SHA3.values(), strict=True)),
    **dict.fromkeys((0x01, 0x02), SHAKE[128]),
    **dict.fromkeys((0x09, 0x0A), SHAKE[256]),
}


class _Hash:
    def __init__(self, function: _Function, length: int, pace: Pace) -> None:
        self.function, self.length, self.pace = function, length, pace
        self.message = bytearray()
        self.output: Stream | None = None

    @property
    def missing(self) -> int:
        return max(0, self.length - len(self.message))


class Kmac:
    """Each access gets the cycle in which it starts, and returns that in which it finishes."""

    def __init__(self, eager: bool) -> None:
        self._pace = EagerPace if eager else PaperPace
        self._hash: _Hash | None = None
        self._refused = False

    def configure(self, value: int, cycle: int) -> None:
        function = None if value & _RELEASE else _FUNCTIONS.get(value & 0x1F)
        self._refused = function is None and not value & _RELEASE
        length = value >> 5 & 0x7FFF
        self._hash = function and _Hash(function, length, self._pace(cycle, function.rate, length))

    def status(self, cycle: int) -> int:
        if self._hash is None:
            return _STATUS_ERROR if self._refused else 0
        if self._hash.missing:
            return _STATUS_READY
        return _STATUS_DONE if cycle >= self._hash.pace.output_ready else 0

    def write(self, value: int, cycle: int) -> int:
        current = self._current()
        if not current.missing:
            raise DeadlockError("KMAC already has the whole message")
        current.message += value.to_bytes(32, "little")[: current.missing]
        return current.pace.write(cycle)

    def read(self, size: int, cycle: int) -> tuple[int, int]:
        current = self._current()
        if current.missing:
            raise DeadlockError(f"KMAC still lacks {current.missing} bytes of the message")
        if current.output is None:
            current.output = current.function.output(bytes(current.message))
        data = current.output.read(size)
        if not data:
            raise DeadlockError("the whole SHA-3 digest has been read")
        return int.from_bytes(data, "little"), current.pace.read(len(data), cycle)

    def _current(self) -> _Hash:
        if self._hash is None:
            started = "names no hash function" if self._refused else "has not started a hash"
            raise DeadlockError(f"kmac_cfg {started}")
        return self._hash


def _port(m: Machine) -> Kmac:
    return m.state(Kmac, "eager_kmac" in m.config.extensions)


def digest_register(size: int) -> Special:
    def read(m: Machine) -> int:
        value, finish = _port(m).read(size, m.cycles)
        m.wait_until(finish)
        return value

    return Special(read)


SPECIALS.add(
    "kmac",
    {
        "kmac_cfg": Special(write=lambda m, value: _port(m).configure(value & WORD, m.cycles)),
        "kmac_status": Special(lambda m: _port(m).status(m.cycles)),
        "kmac_msg": Special(write=lambda m, value: m.wait_until(_port(m).write(value, m.cycles))),
        "kmac_digest": digest_register(32),
    },
)
