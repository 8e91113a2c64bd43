"""What upstream OpenTitan has changed in the core: URND, `insn_cnt` and `wfi`."""

from otbnsim.model.machine import WIDE, WORD, Machine
from otbnsim.model.semantics import SEMANTICS, SPECIALS, Special

instruction = SEMANTICS.decorator("opentitan")

_QUAD = (1 << 64) - 1
_BITS_PER_CYCLE = 389
_SEED = sum(0x11111111 * (word + 1) << 32 * word for word in range(6))


class Bivium:
    """Raddum's cut-down Trivium, seeded as in upstream's simulator. It catches up when read.

    The two shift registers hold their oldest bit lowest. No tap is within 64 bits of the newest,
    so 64 steps go at once.
    """

    def __init__(self) -> None:
        state = f"{_SEED:0192b}"[::-1]
        self._a, self._b = int(state[:93], 2), int(state[93:177], 2)
        self._words = 0

    def read(self, cycle: int, first_bit: int = 0) -> int:
        """256 bits of output, from a bit of a cycle on. Each read must be of a later cycle."""
        word, shift = divmod(_BITS_PER_CYCLE * cycle + first_bit, 64)
        return sum(self._output(word + index) << 64 * index for index in range(5)) >> shift & WIDE

    def catch_up(self, cycle: int) -> None:
        self._output(_BITS_PER_CYCLE * cycle // 64)

    def _output(self, word: int) -> int:
        a, b = self._a, self._b
        for _ in range(self._words, word):
            new_a = (b ^ b >> 15 ^ a >> 24 ^ b >> 1 & b >> 2) & _QUAD
            new_b = (a ^ a >> 27 ^ b >> 6 ^ a >> 1 & a >> 2) & _QUAD
            a, b = a >> 64 | new_a << 29, b >> 64 | new_b << 20
        self._a, self._b, self._words = a, b, word
        return (a ^ a >> 27 ^ b ^ b >> 15) & _QUAD


@instruction("wfi")
def wfi(_: Machine) -> None:
    """The host resumes at once."""


SPECIALS.add(
    "opentitan",
    {
        "urnd": Special(lambda m: m.state(Bivium).read(m.cycles)),
        "insn_cnt": Special(lambda m: min(sum(m.executions), WORD)),
    },
)
