"""Breakpoints and watchpoints."""

from dataclasses import dataclass

from otbn_isa import InputError
from otbn_pqc.debug.expressions import Expression
from otbn_pqc.debug.lanes import Format
from otbn_pqc.debug.places import Memory, Place, Register
from otbnsim import Program, Simulator
from otbnsim.accesses import decode_at, direct_accesses, register_accesses
from otbnsim.transfers import LOADS, STORES, next_transfer


@dataclass(kw_only=True)
class Point:
    number: int
    text: str  # As the user gave it, with the condition.
    condition: Expression | None
    addresses: frozenset[int]  # Of the instructions that it may concern.
    enabled: bool = True
    temporary: bool = False
    hits: int = 0

    @property
    def title(self) -> str:
        return f"{'Temporary breakpoint' if self.temporary else 'Breakpoint'} {self.number}"

    def hit(self, simulator: Simulator) -> str | None:
        """What to announce, unless the condition lets the run go on."""
        remark = ""
        try:
            if self.condition and not self.condition(simulator):
                return None
        except InputError as error:
            remark = f" (its condition has no value: {error})"
        self.hits += 1
        return f"{self.title}: {self.text}{remark}"


@dataclass(kw_only=True)
class Watchpoint(Point):
    place: Place
    form: Format
    reads: bool
    writes: bool

    @property
    def title(self) -> str:
        kind = "Watchpoint" if self.writes else "Read watchpoint"
        return f"{'Access watchpoint' if self.reads and self.writes else kind} {self.number}"

    def next_access(self, simulator: Simulator) -> tuple[Place, bool] | None:
        """The part of the place that the next instruction touches, and whether it writes."""
        place = self.place
        if isinstance(place, Register):
            reads, writes = register_accesses(simulator)
            if self.writes and place.name in writes:
                return place, True
            return (place, False) if self.reads and place.name in reads else None
        if transfer := next_transfer(simulator):
            start, stop = max(place.start, transfer.span.start), min(place.stop, transfer.span.stop)
            if start < stop:
                return Memory(start, stop - start), transfer.stores
        return None


def may_access(program: Program, place: Place, *, reads: bool, writes: bool) -> frozenset[int]:
    """The addresses of the instructions that can read or write a place."""

    def concerns(pc: int) -> bool:
        if isinstance(place, Memory):
            mnemonic = program.operations[pc // 4].mnemonic
            return (reads and mnemonic in LOADS) or (writes and mnemonic in STORES)
        if not (decoded := decode_at(program, pc)):
            return False
        named = direct_accesses(decoded)
        indirect = decoded.instruction.indirect if place.name.startswith("w") else {}
        return (reads and (place.name in named.reads or "reads" in indirect)) or (
            writes and (place.name in named.writes or "writes" in indirect)
        )

    return frozenset(filter(concerns, range(0, len(program.code), 4)))
