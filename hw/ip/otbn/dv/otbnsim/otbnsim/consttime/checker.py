"""One run of a program with some of its inputs secret."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from otbn_isa import InputError
from otbn_isa.declassify import Declassification
from otbnsim.consttime.engine import TrackingEngine
from otbnsim.consttime.shadow import Use
from otbnsim.engine import REGISTER_BITS
from otbnsim.model.machine import WORD
from otbnsim.program import Program
from otbnsim.simulator import Simulator


class Leak(NamedTuple):
    pc: int
    use: Use
    sources: list[str]
    writer: int | None  # The instruction that last carried the secret; None for an input.


class Checker(Simulator):
    def __init__(self, program: Program) -> None:
        super().__init__(program, backend="python")
        self._tracker = TrackingEngine(program, self._environment, program.declassifications)
        self._engine = self._tracker

    def make_secret(self, name: str) -> None:
        """A DMEM symbol with a `.size`; failing that a register, or `dmem` for all of it."""
        if name in self.program.symbols:
            address, size = self.program.symbol(name, "DMEM")
            if not size:
                raise InputError(f"the secret {name!r} has no .size")
            self._mark_dmem(name, address, size)
        elif name.lower() in REGISTER_BITS:
            self._mark_register(name.lower())
        elif name.lower() == "dmem":
            self._mark_dmem("DMEM", 0, self.program.config.dmem_size)
        else:
            raise InputError(f"the secret {name!r} is no symbol of the program, nor a register")

    def make_all_secret(self, public_registers: Iterable[str]) -> None:
        self._mark_dmem("DMEM", 0, self.program.config.dmem_size)
        for register in sorted(REGISTER_BITS.keys() - public_registers):
            self._mark_register(register)

    @property
    def leaks(self) -> list[Leak]:
        """One for each instruction and use, in the order in which they first happened."""
        shadow = self._tracker.shadow
        names = list(enumerate(shadow.source_names))
        return [
            Leak(pc, use, [name for bit, name in names if taint.sources >> bit & 1], taint.writer)
            for (pc, use), taint in shadow.leaks.items()
        ]

    @property
    def released(self) -> Counter[Declassification]:
        """How often each annotation made something public that had been secret."""
        return self._tracker.released

    def _mark_dmem(self, name: str, address: int, size: int) -> None:
        shadow = self._tracker.shadow
        shadow.mark_bytes(address, size, shadow.source(name, WORD))

    def _mark_register(self, name: str) -> None:
        source = self._tracker.shadow.source(name, (1 << REGISTER_BITS[name]) - 1)
        self._tracker.set_taint(name, source)
