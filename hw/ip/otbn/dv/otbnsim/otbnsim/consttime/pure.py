"""The secrecy rule of every instruction whose extension says `pure`. It needs only the YAML."""

from functools import reduce

from otbn_isa.isa import Decoded
from otbnsim.consttime.shadow import PUBLIC, Shadow
from otbnsim.model.machine import WIDE


def pure_rule(s: Shadow, decoded: Decoded) -> None:
    """One secret bit in a source or in MOD makes all of each result secret."""
    instruction, values = decoded
    registers = [each for each in instruction.syntax.operands.values() if each.is_register]
    sources = [
        (s.x if each.type == "gpr" else s.w)[values[each.name]]
        for each in registers
        if each.reads or not each.writes
    ]
    taint = reduce(s.union, sources, s.mod)
    for each in registers:
        if each.writes and each.type == "gpr":
            s.set_x(values[each.name], taint.bits and WIDE, taint)
        elif each.writes:
            for number in instruction.numbers(each.name, values):
                kept = s.w[number] if instruction.spans else PUBLIC
                s.w[number] = s.derive(WIDE if taint.bits else kept.bits, taint, kept)
