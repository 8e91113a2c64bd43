"""The Python side of the native engine, whose C++ source is in ../native."""

import struct
from collections.abc import Iterator
from weakref import WeakKeyDictionary

from otbnsim import _native
from otbnsim.engine import Engine
from otbnsim.environment import Environment, key_quarters, rnd_errors
from otbnsim.errors import DeadlockError
from otbnsim.image import Image
from otbnsim.model.engine import PythonEngine

_SLICE_CYCLES = 1 << 20  # Python handles Ctrl-C between slices.
_DEPARTURE = struct.Struct("4Q")
_CODE = WeakKeyDictionary[Image, _native.Code | None]()


class NativeEngine(_native.Engine):
    def __init__(self, code: _native.Code, data: bytes, environment: Environment) -> None:
        super().__init__(code, key_quarters(environment), rnd_errors(environment))
        self.write_dmem(0, data)

    def run(self, until: int) -> None:
        """It also stops when an instruction leads to a breakpoint."""
        try:
            while not self.done and self.cycles < until:
                if self.run_slice(min(until, self.cycles + _SLICE_CYCLES)):
                    return
        except _native.DeadlockError as reason:
            raise DeadlockError(*reason.args) from None

    def departures(self) -> Iterator[tuple[int, int, int, int]]:
        """Those logged since the last call."""
        return _DEPARTURE.iter_unpack(self.take_departures())


def fastest_engine(image: Image, environment: Environment) -> Engine:
    """The native engine, unless the program uses something that only the Python one has."""
    if image not in _CODE:
        _CODE[image] = _translate(image)
    if (code := _CODE[image]) is None:
        return PythonEngine(image, environment)
    return NativeEngine(code, image.data, environment)


def _translate(image: Image) -> _native.Code | None:
    config = image.config
    eager_kmac = "eager_kmac" in config.extensions
    code = _native.Code(config.imem_size, config.dmem_size, eager_kmac, config.late_load_errors)
    return code if all(code.append(*operation) for operation in image.operations) else None
