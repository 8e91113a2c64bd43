"""Which of x2..x31 and w0..w31 an instruction reads and writes, by the ISA's YAML."""

import struct
from typing import TYPE_CHECKING, NamedTuple

from otbn_isa.isa import Decoded, get_isa
from otbnsim.engine import REGISTER_BITS, Engine
from otbnsim.image import Image

if TYPE_CHECKING:
    from otbnsim.simulator import Simulator


class Accesses(NamedTuple):
    reads: list[str]
    writes: list[str]


def decode_at(image: Image, pc: int) -> Decoded | None:
    if pc >= len(image.code):
        return None
    return get_isa(image.config).decode(struct.unpack_from("<I", image.code, pc)[0])


def read_gpr(engine: Engine, index: int) -> int:
    """What an instruction would get from it, for x0 and x1 too."""
    if index == 1:
        return (0, *engine.call_stack())[-1]
    return engine.register(f"x{index}") if index else 0


def direct_accesses(decoded: Decoded) -> Accesses:
    """The registers that the word itself names."""
    instruction, values = decoded
    operands = instruction.syntax.operands
    registers = {name: each for name, each in operands.items() if each.is_register}
    stepped = {each.increments for name, each in operands.items() if values[name]}
    reads = [name for name, each in registers.items() if each.reads or not each.writes]
    writes = [name for name, each in registers.items() if each.writes or name in stepped]

    def named(kind: list[str]) -> list[str]:
        return _stored(
            [registers[name].show(n) for name in kind for n in instruction.numbers(name, values)]
        )

    return Accesses(named(reads), named(writes))


def register_accesses(simulator: "Simulator") -> Accesses:
    """Those of the next instruction, with the wide registers that it reaches through a GPR."""
    decoded = decode_at(simulator.program, simulator.pc)
    if decoded is None:
        return Accesses([], [])
    reached = {
        kind: [f"w{simulator.gpr(decoded.operands[name])}"]
        for kind, name in decoded.instruction.indirect.items()
    }
    reads, writes = direct_accesses(decoded)
    return Accesses(reads + _stored(reached.get("reads")), writes + _stored(reached.get("writes")))


def _stored(names: list[str] | None) -> list[str]:
    return [name for name in dict.fromkeys(names or ()) if name in REGISTER_BITS]
