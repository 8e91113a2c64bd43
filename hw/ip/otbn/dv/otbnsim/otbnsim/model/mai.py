"""The masking accelerator. It works out its result at the start, and shows it when it is due."""

import math
from collections.abc import Iterator
from copy import copy
from itertools import count, islice

from otbnsim.errors import ErrBits
from otbnsim.model.machine import WORD, Machine, Stop
from otbnsim.model.opentitan import Bivium
from otbnsim.model.semantics import SPECIALS, Special
from otbnsim.model.simd import elements, register

A2B, SEC_ADD_MOD, B2A, SEC_ADD = 11, 12, 16, 23
RESULTS = "mai_res_s0", "mai_res_s1"
INPUTS = "mai_in0_s0", "mai_in0_s1", "mai_in1_s0", "mai_in1_s1"

_LATENCIES = {SEC_ADD: 17, SEC_ADD_MOD: 25, A2B: 25, B2A: 25}  # From START until BUSY is 0.
_LANES = 8  # One enters in each cycle.
_MASK_BIT = 322  # Of URND's bits in a cycle, beyond those that a program can read.


class Mai:
    def __init__(self) -> None:
        self.operation = 0
        self._registers = dict.fromkeys(RESULTS + INPUTS, 0)
        self._due: dict[str, int] = {}
        self._idle_from: float = 0
        self._ready_from = 0

    def busy(self, cycle: int) -> bool:
        return cycle < self._idle_from

    def status(self, cycle: int) -> int:
        return self.busy(cycle) | (cycle >= self._ready_from) << 1

    def read(self, name: str, cycle: int) -> int:
        self._deliver(cycle)
        return self._registers[name]

    def write(self, name: str, value: int, cycle: int) -> None:
        if name in INPUTS and cycle < self._ready_from:
            raise Stop(ErrBits.MAI_ERROR)
        self._deliver(cycle)
        self._registers[name] = value

    def control(self, m: Machine, value: int) -> None:
        operation, starts = divmod(value, 2)
        disturbs = self.busy(m.cycles) and (starts or operation != self.operation)
        if disturbs or value >> 6 or (starts and operation not in _LATENCIES):
            raise Stop(ErrBits.MAI_ERROR)
        self.operation = operation
        if starts:
            self._deliver(m.cycles)
            self._start(m)

    def _start(self, m: Machine) -> None:
        q = m.mod & WORD
        self._ready_from = m.cycles + _LANES
        if self.operation == B2A and not q:  # Every mask is rejected.
            self._idle_from = math.inf
            return
        cycles, masks = zip(*islice(self._masks(m, q), _LANES), strict=True)
        lanes = zip(*(elements(self._registers[name]) for name in INPUTS), masks, strict=True)
        shares = register(self._share(q, *lane) for lane in lanes), register(masks)
        self._due = dict(zip(RESULTS, shares, strict=True))
        self._idle_from = cycles[-1] - _LANES + _LATENCIES[self.operation]

    def _masks(self, m: Machine, q: int) -> Iterator[tuple[int, int]]:
        """Each usable mask, after the cycle in which it is drawn."""
        m.state(Bivium).catch_up(m.cycles)
        ahead = copy(m.state(Bivium))
        bound = q if self.operation == B2A else WORD + 1
        kept_bits = (1 << bound.bit_length()) - 1 & WORD
        for cycle in count(m.cycles + 1):
            if (mask := ahead.read(cycle, _MASK_BIT) & kept_bits) < bound:
                yield cycle, mask

    def _share(self, q: int, x0: int, x1: int, y0: int, y1: int, mask: int) -> int:
        """The share of one lane's result that goes with the mask."""
        if self.operation == B2A:
            return ((x0 ^ x1) - mask) % q
        if self.operation == A2B:
            return ((x0 + x1) % q if q else x0 + x1) ^ mask
        total = (x0 ^ x1) + (y0 ^ y1)
        return (total + q if self.operation == SEC_ADD_MOD and total <= WORD else total) ^ mask

    def _deliver(self, cycle: int) -> None:
        if not self.busy(cycle):
            self._registers |= self._due
            self._due = {}


def _wide(name: str) -> Special:
    return Special(
        lambda m: m.state(Mai).read(name, m.cycles),
        lambda m, value: m.state(Mai).write(name, value, m.cycles),
    )


SPECIALS.add(
    "mai",
    {
        "mai_ctrl": Special(
            lambda m: m.state(Mai).operation << 1, lambda m, value: m.state(Mai).control(m, value)
        ),
        "mai_status": Special(lambda m: m.state(Mai).status(m.cycles)),
        **{name: _wide(name) for name in RESULTS + INPUTS},
    },
)
