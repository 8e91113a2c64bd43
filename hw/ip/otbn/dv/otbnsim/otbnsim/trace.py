"""A record of each instruction of a run, and of what it wrote."""

import struct
from collections.abc import Iterator
from functools import cache, partial
from typing import NamedTuple

from otbn_isa.disassembler import disassemble
from otbn_isa.isa import get_isa
from otbnsim.accesses import register_accesses
from otbnsim.decode import Operation
from otbnsim.engine import REGISTER_BITS
from otbnsim.program import Program
from otbnsim.simulator import MAX_CYCLES, Simulator
from otbnsim.transfers import next_operation, next_transfer

_IMPLICIT = ("mod", "acc", "fg0", "fg1")  # No operand says that these are written.


class Change(NamedTuple):
    name: str  # A register, `x1` for a push, or `dmem[0x0040]`.
    value: int
    bits: int

    def __str__(self) -> str:
        if self.name.startswith("fg"):
            return f"{self.name} = {flag_letters(self.value)}"
        return f"{self.name} = 0x{self.value:0{self.bits // 4}x}"


class Step(NamedTuple):
    pc: int
    cycle: int  # The cycles before it.
    cycles: int
    disassembly: str
    changes: list[Change]  # Also the writes that leave a value as it was. A fault has none.


def trace(simulator: Simulator, max_cycles: int = MAX_CYCLES) -> Iterator[Step]:
    """Step to the end. Raises SimulationError as `run` does, which then gives the Result."""
    text_at = cache(partial(disassemble_at, simulator.program))
    while not simulator.done and simulator.cycles < max_cycles:
        pc, cycle = simulator.pc, simulator.cycles
        changes = _step(simulator)
        yield Step(pc, cycle, simulator.cycles - cycle, text_at(pc), changes)
    simulator.run(max_cycles)


def format_step(step: Step) -> str:
    changes = ", ".join(map(str, step.changes))
    return f"{step.cycle:8}  {step.pc:#06x}  {step.disassembly:44}  {changes}".rstrip()


def flag_letters(flags: int) -> str:
    return "".join(letter if flags >> bit & 1 else "-" for bit, letter in enumerate("CMLZ"))


def disassemble_at(program: Program, pc: int) -> str:
    """With the address and any label of a jump's target."""

    def show_target(distance: int) -> str:
        target = (pc + distance) % (1 << 32)
        label = program.label_before(target)
        return f"{target:#x} <{label[0]}>" if label and not label[1] else hex(target)

    if pc >= len(program.code):
        return "(no code)"
    (word,) = struct.unpack_from("<I", program.code, pc)
    return disassemble(get_isa(program.config), word, show_target)


def _step(simulator: Simulator) -> list[Change]:
    operation, transfer = next_operation(simulator), next_transfer(simulator)
    written = register_accesses(simulator).writes
    before = list(map(simulator.register, _IMPLICIT))
    sent = _port_writes(simulator, operation) if operation else []
    simulator.step()
    if simulator.done or operation is None:
        return []
    certain = _implicit_writes(operation)
    written += [
        name
        for name, old in zip(_IMPLICIT, before, strict=True)
        if name in certain or simulator.register(name) != old
    ]
    changes = [Change("x1", simulator.gpr(1), 32)] if operation.pushes else []
    changes += [Change(name, simulator.register(name), REGISTER_BITS[name]) for name in written]
    if transfer and transfer.stores:
        start = transfer.span.start
        value = int.from_bytes(simulator.read(start, transfer.size), "little")
        changes.append(Change(f"dmem[{start:#06x}]", value, 8 * transfer.size))
    return changes + sent


def _port_writes(simulator: Simulator, operation: Operation) -> list[Change]:
    """What the next instruction sends to a CSR or WSR of another unit, such as KMAC's."""
    special, operands = operation.special, operation.operands
    if not special or set(_implicit_writes(operation)) <= set(_IMPLICIT):
        return []
    if operation.mnemonic == "bn.wsrw":
        return [Change(special, simulator.register(f"w{operands['wa']}"), 256)]
    return [Change(special, simulator.gpr(operands["xa"]), 32)]


def _implicit_writes(operation: Operation) -> list[str]:
    """Those that are sure to happen. Any other shows only if it changes the value."""
    mnemonic, operands, special = operation.mnemonic, operation.operands, operation.special
    if special:
        if mnemonic == "bn.wsrr" or (mnemonic == "csrrs" and not operands["xa"]):
            return []
        if special == "flags":
            return ["fg0", "fg1"]
        return ["mod" if special.startswith("mod") else special]
    names = ["acc"] if mnemonic.startswith("bn.mulqacc") else []
    if "group" in operands and "flag" not in operands:  # To name a flag is to read it.
        names.append(f"fg{operands['group']}")
    return names
