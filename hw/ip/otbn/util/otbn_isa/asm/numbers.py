"""Lets GNU as evaluate `%number(register)` while it expands, for the sake of `.if` and `.rept`.

Each register name gets a shadow symbol that holds its number and follows its definitions.
"""

import re
from collections.abc import Iterator

from otbn_isa.asm.operands import BUILT_IN_REGISTERS, COMPUTED_REGISTER, NUMBERED_REGISTERS

_NAME = r"(?:[\w$\\@]|\(\))+"  # Macro parameters are still in place.
_DEFINITION = re.compile(rf"\.(?:equ|set|equiv|eqv) ({_NAME}) ?, ?(.*)", re.IGNORECASE)
_USE = re.compile(rf"%number\( ?({_NAME}) ?\)")


def built_in_shadows() -> Iterator[str]:
    for name, (_, number) in BUILT_IN_REGISTERS.items():
        yield f".set .Lnumber.{name}, {number}"
    for name in NUMBERED_REGISTERS:
        yield f".set .Lregister.{name}, 1"


def follow_definition(text: str) -> str | None:
    """What updates the shadows after `text`, if that can define a register name."""
    if not (found := _DEFINITION.fullmatch(text)):
        return None
    name, value = found.groups()
    if computed := COMPUTED_REGISTER.fullmatch(value):
        return f".set .Lnumber.{name}, {to_shadows(computed[2])}"
    if not re.fullmatch(_NAME, value):
        return None
    left, right = f'".Lnumber.{name}"', f'".Lnumber.{value}"'
    name_first = f".ifdef {right}; .set {left}, {right}; .endif"
    return f'.ifdef ".Lregister.{name}"; .set {right}, {left}; .else; {name_first}; .endif'


def to_shadows(text: str) -> str:
    return _USE.sub(r"(.Lnumber.\1)", text)


def from_shadows(text: str) -> str:
    return text.replace("(.Lnumber.", "%number(")
