"""The KMAC port: hashing by pycryptodome, with the timing of the paper's simulator."""

import io
from collections.abc import Callable
from typing import NamedTuple, Protocol

from Crypto.Hash import SHA3_224, SHA3_256, SHA3_384, SHA3_512, SHAKE128, SHAKE256

from otbnsim.errors import DeadlockError

_RELEASE = 1 << 31
_STATUS_DONE, _STATUS_READY, _STATUS_ERROR = 1, 2, 4
_PAUSE = 97  # Absorbing waits this long for the permutation of a full block.
_QUEUE_WORDS = 12


class _Stream(Protocol):
    def read(self, size: int, /) -> bytes: ...


class _Function(NamedTuple):
    rate: int
    output: Callable[[bytes], _Stream]


# By the low five bits of kmac_cfg. The paper's simulator takes mode 1 for SHAKE too.
_FUNCTIONS = {
    0x04: _Function(144, lambda message: io.BytesIO(SHA3_224.new(message).digest())),
    0x08: _Function(136, lambda message: io.BytesIO(SHA3_256.new(message).digest())),
    0x0C: _Function(104, lambda message: io.BytesIO(SHA3_384.new(message).digest())),
    0x10: _Function(72, lambda message: io.BytesIO(SHA3_512.new(message).digest())),
    **dict.fromkeys((0x01, 0x02), _Function(168, SHAKE128.new)),
    **dict.fromkeys((0x09, 0x0A), _Function(136, SHAKE256.new)),
}


class _Absorber:
    """Times each 8-byte word of a message from the port, through a queue, into the state."""

    def __init__(self, start: int, rate: int, length: int) -> None:
        self._rate, self._length = rate, length
        self._words = 0
        self._queued = self._absorbed = start  # When the latest word did so.
        self._block_ends: dict[int, int] = {}  # When each word that fills a block was absorbed.
        self._padding_start = start + 4

    def write(self, cycle: int) -> int:
        """Take up to four words; return the cycle in which the write finishes."""
        finish = max(cycle, self._queued + 1)
        for word in range(self._words, min(self._words + 4, -(-self._length // 8))):
            self._pass_word(word, finish + 2)
        self._words += 4
        return finish

    @property
    def output_ready(self) -> int:
        """Once the message is in: the cycle in which padding and the last permutation are over."""
        return self._padding_start + self._rate // 8 - self._length % self._rate // 8 + 101

    def _pass_word(self, word: int, earliest: int) -> None:
        queued = max(earliest, self._queued + 1)
        pause = self._block_ends.get(word - _QUEUE_WORDS - 1)
        if pause is not None and self._queued <= pause + _PAUSE:  # The queue filled up meanwhile.
            queued = max(queued, pause + _PAUSE + 3)
        complete = 8 * (word + 1) <= self._length
        absorbed = max(queued + (1 if complete else 2), self._absorbed + 1)
        while self._paused(absorbed):
            absorbed = max(self._block_ends.values()) + _PAUSE + 1
        self._queued, self._absorbed = queued, absorbed
        if complete and 8 * (word + 1) % self._rate == 0:
            self._block_ends[word] = absorbed
            self._padding_start = absorbed + _PAUSE + 3
        elif 8 * (word + 1) >= self._length:
            running = sum(not self._paused(cycle) for cycle in range(queued + 2, absorbed + 2))
            self._padding_start = absorbed + (3 if running <= 2 else 2)

    def _paused(self, cycle: int) -> bool:
        start = next((end for end in reversed(self._block_ends.values()) if end < cycle), None)
        return start is not None and cycle <= start + _PAUSE


class _Hash:
    def __init__(self, function: _Function, length: int, cycle: int) -> None:
        self.function, self.length = function, length
        self.absorber = _Absorber(cycle, function.rate, length)
        self.message = bytearray()
        self.output: _Stream | None = None
        self.position = 0

    @property
    def missing(self) -> int:
        return max(0, self.length - len(self.message))


class Kmac:
    """Each access gets the cycle in which it starts, and returns that in which it finishes."""

    def __init__(self) -> None:
        self._hash: _Hash | None = None
        self._refused = False

    def configure(self, value: int, cycle: int) -> None:
        function = None if value & _RELEASE else _FUNCTIONS.get(value & 0x1F)
        self._refused = function is None and not value & _RELEASE
        self._hash = None if function is None else _Hash(function, value >> 5 & 0x7FFF, cycle)

    def status(self, cycle: int) -> int:
        if self._hash is None:
            return _STATUS_ERROR if self._refused else 0
        if self._hash.missing:
            return _STATUS_READY
        return _STATUS_DONE if cycle >= self._hash.absorber.output_ready else 0

    def write(self, value: int, cycle: int) -> int:
        current = self._current()
        if not current.missing:
            raise DeadlockError("KMAC already has the whole message")
        current.message += value.to_bytes(32, "little")[: current.missing]
        return current.absorber.write(cycle)

    def read(self, cycle: int) -> tuple[int, int]:
        current = self._current()
        if current.missing:
            raise DeadlockError(f"KMAC still lacks {current.missing} bytes of the message")
        rate, position = current.function.rate, current.position
        if current.output is None:
            current.output = current.function.output(bytes(current.message))
            finish = max(cycle, current.absorber.output_ready)
        elif (position + 31) // rate == (position - 1) // rate:
            finish = cycle + 3
        else:  # Nothing is fetched ahead, so this read waits for a whole permutation.
            finish = cycle + (102 if position % rate else 101)
        data = current.output.read(32)
        if not data:
            raise DeadlockError("the whole SHA-3 digest has been read")
        current.position += 32
        return int.from_bytes(data, "little"), finish

    def _current(self) -> _Hash:
        if self._hash is None:
            started = "names no hash function" if self._refused else "has not started a hash"
            raise DeadlockError(f"kmac_cfg {started}")
        return self._hash
