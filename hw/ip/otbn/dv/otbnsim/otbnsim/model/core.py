"""What an instruction from outside the repository sees of the machine. Writes wrap to fit."""

from collections.abc import Callable, Iterable
from operator import index
from typing import TypeVar

from otbn_isa.isa import Decoded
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


class DeclaredRegisters(Registers):
    """Only as the YAML says, since the constant-time check of a `pure` instruction goes by that."""

    def __init__(self, values: list[int], kind: str, decoded: Decoded) -> None:
        is_gpr = kind == "gpr"
        super().__init__(values, WORD if is_gpr else WIDE, has_zero=is_gpr)
        self._letter = "x" if is_gpr else "w"
        self._readable: set[int] = {0} if is_gpr else set()
        self._writable = set(self._readable)
        instruction, fields = decoded
        operands = instruction.syntax.operands
        stepped = {each.increments for each in operands.values()}
        for name, operand in operands.items():
            if operand.type == kind:
                numbers = instruction.numbers(name, fields)
                if operand.reads or not operand.writes or (instruction.spans and not is_gpr):
                    self._readable.update(numbers)
                if operand.writes or name in stepped:
                    self._writable.update(numbers)

    def __getitem__(self, number: int) -> int:
        if self._checked(number) not in self._readable:
            raise self._undeclared(number, "is read", "reads")
        return super().__getitem__(number)

    def __setitem__(self, number: int, value: int) -> None:
        if self._checked(number) not in self._writable:
            raise self._undeclared(number, "is written", "writes")
        super().__setitem__(number, value)
        self._readable.add(number)

    def check_written(self) -> None:
        if kept := self._writable - self._readable:
            raise self._undeclared(min(kept), "keeps its value", "reads")

    def _undeclared(self, number: int, event: str, key: str) -> ValueError:
        name = f"{self._letter}{number}"
        return ValueError(f"{name} {event}, so `pure` needs an operand for it with `{key}: true`")


class PureCore:
    """For an extension that says `pure`."""

    __slots__ = ("_machine", "_w", "_x")  # So that a misspelt name is an error.

    def __init__(self, machine: Machine, x: Registers, w: Registers) -> None:
        self._machine, self._x, self._w = machine, x, w

    @property
    def x(self) -> Registers:
        return self._x

    @property
    def w(self) -> Registers:
        return self._w

    @property
    def mod(self) -> int:
        return self._machine.mod

    def lanes(self, register: int, bits: int, signed: bool = False) -> list[int]:
        value, sign = self.w[register], signed << bits - 1
        return [(value >> at & (1 << bits) - 1 ^ sign) - sign for at in _lane_places(bits)]

    def set_lanes(self, register: int, bits: int, lanes: Iterable[int]) -> None:
        values, places = list(map(index, lanes)), _lane_places(bits)
        if len(values) != len(places):
            raise ValueError(f"a register has {len(places)} such lanes, not {len(values)}")
        self.w[register] = sum(each % (1 << bits) << bits * n for n, each in enumerate(values))


class Core(PureCore):
    __slots__ = ()

    def __init__(self, machine: Machine) -> None:
        x, w = Registers(machine.x, WORD, has_zero=True), Registers(machine.w, WIDE)
        super().__init__(machine, x, w)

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
