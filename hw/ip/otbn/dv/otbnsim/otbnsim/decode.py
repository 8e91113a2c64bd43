"""Decodes machine words once, into the form that both engines execute."""

from typing import NamedTuple

from otbn_isa.isa import Isa

CALL_STACK_REGISTER = 1
LOOPS = ("loop", "loopi")


class Operation(NamedTuple):
    mnemonic: str
    operands: dict[str, int]
    special: str | None  # The name of the CSR or WSR that it accesses.
    cycles: int
    control: bool  # Whether it is barred from the end of a loop body.
    pops: bool
    pushes: bool
    extension: str = "base"  # The one that gives the mnemonic its meaning.
    special_extension: str = "base"  # Likewise for `special`.

    @property
    def calls(self) -> bool:
        """Whether it leaves a return address on the call stack, and not data."""
        return self.control and self.pushes


ILLEGAL = Operation("illegal", {}, None, 1, control=False, pops=False, pushes=False)


def decode(isa: Isa, word: int) -> Operation:
    """What the word does. Whatever is illegal whatever the state comes out as ILLEGAL."""
    decoded = isa.decode(word)
    if decoded is None:
        return ILLEGAL
    instruction, values = decoded
    operands = instruction.syntax.operands.values()
    stepped = [each.increments for each in operands if each.increments and values[each.name]]
    if len(stepped) > 1:
        return ILLEGAL
    register = None
    for each in operands:
        if each.type in isa.special_registers:
            register = isa.special_register(each.type, values[each.name])
            if register is None or register.reserved:
                return ILLEGAL
    on_stack = [o for o in operands if o.type == "gpr" and values[o.name] == CALL_STACK_REGISTER]
    return Operation(
        instruction.mnemonic,
        values,
        register.name if register else None,
        instruction.cycles,
        instruction.control,
        pops=any(not each.writes for each in on_stack),
        pushes=any(each.writes or each.name in stepped for each in on_stack),
        extension=instruction.extension,
        special_extension=register.extension if register else instruction.extension,
    )
