"""Where an instruction's operands lie in its word, and which values they can take."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from otbn_isa.errors import InputError

WORD_BITS = 32
REGISTER_BITS = 5
_SLICE = re.compile(r"([A-Za-z]\w*)(?:\[([0-9]+)(?::([0-9]+))?\])?")
_REGISTER_LETTERS = {"gpr": "x", "wdr": "w"}


@dataclass(frozen=True)
class Operand:
    name: str
    type: Literal["gpr", "wdr", "signed", "unsigned", "choice", "csr", "wsr"]
    doc: str
    choices: Sequence[str] = ()
    writes: bool = False
    reads: bool = False  # As well as writes.
    increments: str | None = None
    pc_relative: bool = False
    relocation: Literal["hi", "lo"] | None = None
    bias: int = 0

    @property
    def is_register(self) -> bool:
        return self.type in _REGISTER_LETTERS

    def show(self, value: int) -> str:
        return f"{_REGISTER_LETTERS.get(self.type, '')}{value}"


class Slice(NamedTuple):
    value_bit: int
    word_bit: int
    width: int


@dataclass(frozen=True)
class Field:
    """One operand of one instruction."""

    operand: Operand
    slices: tuple[Slice, ...]

    @cached_property
    def values(self) -> range:
        step = 1 << min(part.value_bit for part in self.slices)
        span = 1 << max(part.value_bit + part.width for part in self.slices)
        if self.operand.type == "choice":
            return range(len(self.operand.choices))
        lowest = -span // 2 if self.operand.type == "signed" else self.operand.bias
        return range(lowest, lowest + span, step)

    def describe_values(self) -> str:
        span = "..".join(map(self.operand.show, (self.values[0], self.values[-1])))
        return span if self.values.step == 1 else f"a multiple of {self.values.step} in {span}"

    def objection(self, value: int) -> str | None:
        if value in self.values:
            return None
        operand = self.operand
        return f"{operand.name} is {operand.show(value)}, but must be {self.describe_values()}"

    def encode(self, value: int) -> int:
        if objection := self.objection(value):
            raise InputError(objection)
        value -= self.operand.bias
        return sum((value >> low & (1 << width) - 1) << at for low, at, width in self.slices)

    def decode(self, word: int) -> int:
        value = sum((word >> at & (1 << width) - 1) << low for low, at, width in self.slices)
        if self.operand.type == "signed" and value >= self.values.stop:
            value -= 2 * self.values.stop
        return value + self.operand.bias


def _read_slice(token: str, operands: Mapping[str, Operand]) -> tuple[str, int, int]:
    if not (found := _SLICE.fullmatch(token)):
        raise InputError(f"{token!r} is not bits, dashes, an operand or operand[high:low]")
    name, high, low = found.groups()
    if name not in operands:
        raise InputError(f"there is no operand {name!r}; describe it under `operands`")
    if high is None:
        return name, REGISTER_BITS - 1 if operands[name].is_register else 0, 0
    if int(high) < int(low or high):
        raise InputError(f"{token} must give its high bit first")
    return name, int(high), int(low or high)


class Encoding:
    """Parsed from text such as `imm[11:5] xb xa 010 imm[4:0] 0100011`, bit 31 first."""

    def __init__(self, text: str, operands: Mapping[str, Operand]) -> None:
        self.text = text
        self.mask = self.match = 0
        slices: dict[str, list[Slice]] = {}
        position = 0
        for token in reversed(text.split()):
            if re.fullmatch("[01]+", token):
                width = len(token)
                self.mask |= (1 << width) - 1 << position
                self.match |= int(token, 2) << position
            elif re.fullmatch("-+", token):
                width = len(token)
            else:
                name, high, low = _read_slice(token, operands)
                width = high - low + 1
                slices.setdefault(name, []).append(Slice(low, position, width))
            position += width
        if position != WORD_BITS:
            raise InputError(f"the encoding {text!r} has {position} bits, not {WORD_BITS}")
        self.fields = {name: Field(operands[name], tuple(parts)) for name, parts in slices.items()}

    @property
    def operands(self) -> dict[str, Operand]:
        return {name: field.operand for name, field in self.fields.items()}

    def encode(self, values: Mapping[str, int]) -> int:
        return self.match | sum(field.encode(values[name]) for name, field in self.fields.items())

    def decode(self, word: int) -> dict[str, int]:
        return {name: field.decode(word) for name, field in self.fields.items()}

    def overlaps(self, other: "Encoding") -> bool:
        return not (self.match ^ other.match) & self.mask & other.mask
