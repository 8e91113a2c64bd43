"""What the simulator needs from a backend."""

from collections.abc import Callable, Sequence
from typing import Protocol

from otbnsim.environment import Environment
from otbnsim.image import Image

REGISTER_BITS = {
    **{f"x{index}": 32 for index in range(2, 32)},
    **{f"w{index}": 256 for index in range(32)},
    "mod": 256,
    "acc": 256,
    "fg0": 4,
    "fg1": 4,
}


class Engine(Protocol):
    """One run of one program. Callers have checked every index, address and value."""

    pc: int  # Of the next instruction; afterwards, of the `ecall` or the faulting instruction.

    @property
    def cycles(self) -> int: ...

    @property
    def instructions(self) -> int:
        """How many have retired."""

    @property
    def done(self) -> bool: ...

    @property
    def err_bits(self) -> int:
        """What the faulting instruction raised. FATAL_SOFTWARE may be left out."""

    def run(self, until: int) -> None:
        """Execute whole instructions until done, or until `cycles` reaches `until`.

        A KMAC access that cannot complete raises DeadlockError, and leaves `pc` at it.
        """

    def register(self, name: str) -> int:
        """One of REGISTER_BITS."""

    def set_register(self, name: str, value: int) -> None: ...

    def call_stack(self) -> list[int]:
        """Bottom first."""

    def loop_stack(self) -> list[tuple[int, int, int]]:
        """First address, last address and remaining iterations of each loop, outermost first."""

    def set_remaining(self, iterations: int, /) -> None:
        """Of the innermost loop."""

    def read_dmem(self, address: int, size: int) -> bytes:
        """Words that were never written come back as zeros."""

    def write_dmem(self, address: int, data: bytes) -> None:
        """Write whole words."""

    def written_words(self, first: int, count: int) -> bytes:
        """For each 32-bit word, 1 if it has been written, else 0."""

    def executions(self) -> Sequence[int]:
        """How often each word of the program has retired."""

    def waits(self) -> Sequence[int]:
        """The cycles that each word of the program has waited for KMAC or RND."""

    def first_executions(self) -> dict[int, int]:
        """By address, the cycle count before each word that was executed first began."""

    def first_indirect_uses(self) -> dict[tuple[int, bool], tuple[int, int]]:
        """By wide register and whether it is a write, the first cycle count and PC of each."""


EngineFactory = Callable[[Image, Environment], Engine]
