"""The shape of an outside extension's YAML: that of ours, less CSRs, WSRs and control flow."""

import re

from voluptuous import All, Any, In, Invalid, Length, Lower, Match, Range, Required, Schema

from otbn_isa.config import MAX_INSTRUCTION_CYCLES, Description
from otbn_isa.errors import InputError
from otbn_isa.syntax import mnemonic_of

MAX_INSTRUCTIONS = 256


def _single_spaced(text: str) -> str:
    return " ".join(text.split())


def _with_lower_mnemonic(template: str) -> str:
    mnemonic = mnemonic_of(template)
    if not re.fullmatch(r"[a-z]\w*(\.\w+)*", mnemonic, re.IGNORECASE | re.ASCII):
        raise Invalid("expected a mnemonic at the start")
    return mnemonic.lower() + template[len(mnemonic) :]


_NAME = All(str, Match(r"[A-Za-z][A-Za-z0-9_]*\Z", msg="expected a name"))
_LINE = All(Any(str, msg="expected text, which may need quotes"), Length(max=200), _single_spaced)
_CHOICE = All(_LINE, Match(r"[!#-~]*\Z", msg="expected ASCII without blanks"))
_CYCLES = Any(
    All(int, Range(1, MAX_INSTRUCTION_CYCLES)),
    All(_NAME, Lower),
    msg=f"expected 1 to {MAX_INSTRUCTION_CYCLES:,} or the name of a timing",
)
_TYPES = ("gpr", "wdr", "signed", "unsigned", "choice")

_OPERAND = {
    Required("type"): In(_TYPES),
    Required("doc", default=""): str,
    "choices": All([_CHOICE], Length(1, 256)),
    "writes": bool,
    "reads": bool,
    "bias": All(int, Range(-(1 << 31), 1 << 31)),
}
_INSTRUCTION = {
    Required("syntax"): All(_LINE, _with_lower_mnemonic),
    Required("encoding"): _LINE,
    "doc": str,
    "cycles": _CYCLES,
    "spans": {str: All(int, Range(1, 32))},
    "cancels": All([_NAME], Length(2, 2)),
}
_DESCRIPTION = Schema(
    {
        "title": str,
        "doc": str,
        "pure": bool,
        "operands": All(Length(max=MAX_INSTRUCTIONS), {_NAME: _OPERAND}),
        "constants": {_NAME: {Required("value"): All(int, Range(-(1 << 63), 1 << 63)), "doc": str}},
        "narrowed": {str: _LINE},
        Required("instructions"): All(list, Length(1, MAX_INSTRUCTIONS), [_INSTRUCTION]),
    }
)


def validated(document: object) -> Description:
    try:
        description: Description = _DESCRIPTION(document)
    except Invalid as error:
        steps = (f"item {step + 1}" if type(step) is int else str(step)[:80] for step in error.path)
        place = ", ".join(steps) or "the whole file"
        raise InputError(f"{place}: {error.msg.replace('extra keys', 'key')}") from None
    return description
