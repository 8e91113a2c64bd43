"""What an instruction from outside the repository sees of the machine. Writes wrap to fit."""

from collections.abc import Callable, Iterable
from operator import index
from typing import TypeVar

from otbnsim.model.machine import WIDE, WORD, Machine, stop_on

T = TypeVar("T")

_WIDE_BITS = 256
_ACCESS_BYTES = (4, 32)


class Registers:
    def __init__(self, values: list[int], limit: int, *, has_zero: bool = False) -> None:
        self._values, self._limit, self._has_zero = values, limit, has_zero

    def __getitem__(self, number: int) -> int:
        return self._values[self._checked(number)]

    def __setitem__(self, number: int, value: int) -> None:
        if self._checked(number) or not self._has_zero:
            self._values[number] = index(value) & self._limit

    def _checked(self, number: int) -> int:
        if not 0 <= number < len(self._values):
            raise IndexError(f"there is no register {number}")
        return number


class PureCore:
    """For an extension that says `pure`, which the constant-time check takes at its word."""

    __slots__ = ("_machine",)  # So that a misspelt name is an error, not a new attribute.

    def __init__(self, machine: Machine) -> None:
        self._machine = machine

    @property
    def x(self) -> Registers:
        return Registers(self._machine.x, WORD, has_zero=True)

    @property
    def w(self) -> Registers:
        return Registers(self._machine.w, WIDE)

    @property
    def mod(self) -> int:
        return self._machine.mod

    def lanes(self, register: int, bits: int, *, signed: bool = False) -> list[int]:
        value, sign = self.w[register], signed << bits - 1
        return [(value >> at & (1 << bits) - 1 ^ sign) - sign for at in _lane_places(bits)]

    def set_lanes(self, register: int, bits: int, lanes: Iterable[int]) -> None:
        values, places = list(map(index, lanes)), _lane_places(bits)
        if len(values) != len(places):
            raise ValueError(f"a register has {len(places)} such lanes, not {len(values)}")
        self.w[register] = sum(each % (1 << bits) << bits * n for n, each in enumerate(values))


class Core(PureCore):
    __slots__ = ()

    @property
    def acc(self) -> int:
        return self._machine.acc

    @acc.setter
    def acc(self, value: int) -> None:
        self._machine.acc = index(value) & WIDE

    @property
    def flags(self) -> Registers:
        return Registers(self._machine.flags, 0xF)

    def load(self, address: int, size: int) -> int:
        return self._machine.load(self._checked(address, size), size)

    def store(self, address: int, size: int, value: int) -> None:
        address = self._checked(address, size)
        self._machine.store(address, (index(value) % (1 << 8 * size)).to_bytes(size, "little"))

    def state(self, kind: Callable[[], T]) -> T:
        return self._machine.state(kind)

    def _checked(self, address: int, size: int) -> int:
        if size not in _ACCESS_BYTES:
            raise ValueError(f"an access has 4 or 32 bytes, not {size}")
        stop_on(self._machine.address_errors(address & WORD, size))
        return address & WORD


def _lane_places(bits: int) -> range:
    if bits < 1 or _WIDE_BITS % bits:
        raise ValueError(f"a register does not divide into lanes of {bits} bits")
    return range(0, _WIDE_BITS, bits)
