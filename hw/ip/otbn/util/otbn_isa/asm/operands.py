"""Reads operands: literals, expressions, and registers by number or name."""

import re
from dataclasses import dataclass

from otbn_isa.asm.source import Statement
from otbn_isa.encoding import Operand
from otbn_isa.errors import InputError
from otbn_isa.isa import Isa
from otbn_isa.syntax import NAME

_ABI_NAMES = (
    "zero ra sp gp tp t0 t1 t2 s0 s1 a0 a1 a2 a3 a4 a5 a6 a7 "
    "s2 s3 s4 s5 s6 s7 s8 s9 s10 s11 t3 t4 t5 t6"
)
_NUMBERED = {
    f"{letter}{number}": (kind, number)
    for kind, letters in (("gpr", "xX"), ("wdr", "wW"))
    for letter in letters
    for number in range(32)
}
_KIND_NAMES = {"gpr": "a register x0..x31", "wdr": "a wide register w0..w31"}
_DEFINITION = re.compile(rf"\.(?:equ|set|equiv) ({NAME}) ?, ?(.*)", re.IGNORECASE)
_COMPUTED_REGISTER = re.compile(r"([xw])\[(.*)\]", re.IGNORECASE)
_REGISTER_NUMBER = re.compile(rf"%number\( ?({NAME}) ?\)")
_RELOCATION = re.compile(r"%(hi|lo) ?(\(.*)")


@dataclass(frozen=True, eq=False)
class Constant:
    """An expression whose value GNU as works out. Each use is distinct, as symbols can change."""

    text: str


@dataclass(frozen=True, eq=False)
class Address:
    """An expression that the linker works out: a jump target, or `%hi` or `%lo` of an address."""

    text: str
    part: str


Value = int | Constant | Address


def literal(text: str) -> int | None:
    try:
        return int(text, 0) if text.isascii() else None
    except ValueError:
        return None


def names_register_first(statement: Statement) -> bool:
    """Whether this is `.equ w3, name`: the order in which the paper's programs name registers."""
    found = _DEFINITION.fullmatch(statement.text)
    return bool(found and found[1] in _NUMBERED and re.fullmatch(NAME, found[2]))


class OperandReader:
    """Knows the register names that are in force at one point of the program."""

    def __init__(self, isa: Isa, labels: set[str]) -> None:
        self._isa = isa
        self._symbols = set(labels)
        self._registers = {name: ("gpr", number) for number, name in enumerate(_ABI_NAMES.split())}
        self._registers |= {"fp": ("gpr", 8), **_NUMBERED}

    def define(self, statement: Statement) -> bool:
        """Take note of a `.equ` or `.set`; return whether it names a register."""
        found = _DEFINITION.fullmatch(statement.text)
        if not found:
            return False
        name, value = (found[2], found[1]) if names_register_first(statement) else found.groups()
        if value in self._registers and value not in self._symbols:
            if name in _NUMBERED:
                raise InputError(f"{name} is a register, and cannot name another")
            self._registers[name] = self._registers[value]
            self._symbols.discard(name)
            return True
        self._symbols.add(name)
        return False

    def is_register(self, text: str) -> bool:
        return text in self._registers or bool(_COMPUTED_REGISTER.fullmatch(text))

    def is_symbol(self, text: str) -> bool:
        return text in self._symbols

    def read(self, operand: Operand, text: str) -> Value:
        if operand.is_register:
            return self.register(operand.type, text)
        if operand.choices:
            return [choice.lower() for choice in operand.choices].index(text.lower())
        if operand.pc_relative:
            return Address(text, "target")
        if relocation := _RELOCATION.fullmatch(text):
            part, address = relocation.groups()
            if part != operand.relocation:
                raise InputError(f"%{part} cannot stand in this operand")
            return Address(address, part)
        if (names := self._isa.special_registers.get(operand.type)) is not None:
            if text.lower() in names:
                return names[text.lower()].number
            if re.fullmatch(NAME, text) and text not in self._symbols:
                raise InputError(f"{self._isa.config.name} has no {operand.type.upper()} {text!r}")
        return self.constant(text)

    def register(self, kind: str, text: str) -> int | Constant:
        if computed := _COMPUTED_REGISTER.fullmatch(text):
            if _NUMBERED[f"{computed[1]}0"][0] == kind:
                return self.constant(computed[2].strip())
        elif text in self._registers and self._registers[text][0] == kind:
            return self._registers[text][1]
        raise InputError(f"{text!r} is not {_KIND_NAMES[kind]}")

    def constant(self, text: str) -> int | Constant:
        if text in self._registers and text not in self._symbols:
            raise InputError(f"{text!r} is a register, but a constant belongs here")
        text = _REGISTER_NUMBER.sub(self._register_number, text)
        value = literal(text)
        return Constant(text) if value is None else value

    def _register_number(self, found: re.Match[str]) -> str:
        if found[1] not in self._registers:
            raise InputError(f"{found[1]!r} is not a register")
        return str(self._registers[found[1]][1])
