"""One run of a program with some of its inputs secret."""

from collections import Counter
from typing import NamedTuple

from otbn_isa import InputError
from otbn_isa.declassify import Declassification
from otbnsim.consttime.engine import TrackingEngine
from otbnsim.consttime.shadow import Use
from otbnsim.engine import REGISTER_BITS
from otbnsim.model.machine import WORD
from otbnsim.program import Program
from otbnsim.simulator import Simulator

ALL_DMEM = "dmem"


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
        """A DMEM symbol with a `.size`, a register, or `dmem` for all of it."""
        shadow, lower = self._tracker.shadow, name.lower()
        if name in self.program.symbols:
            size = self.program.symbol(name, "DMEM").size
            if not size:
                raise InputError(f"the secret {name!r} has no .size")
            shadow.mark_bytes(self.program.symbol(name).address, size, shadow.source(name, WORD))
        elif lower in REGISTER_BITS:
            self._tracker.set_taint(lower, shadow.source(lower, (1 << REGISTER_BITS[lower]) - 1))
        elif lower == ALL_DMEM:
            shadow.mark_bytes(0, self.program.config.dmem_size, shadow.source("DMEM", WORD))
        else:
            raise InputError(f"the secret {name!r} is no symbol of the program, nor a register")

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
