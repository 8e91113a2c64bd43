"""The paper's vector additions and shifts.

To be quick in Python, they work on the even elements at once, and then on the odd ones. The gaps
between them take the carries.
"""

from collections.abc import Callable

from otbnsim.model.machine import WIDE, Machine
from otbnsim.model.semantics import SEMANTICS

instruction = SEMANTICS.decorator("lanes")


class Lanes:
    """One way of splitting a wide register into elements."""

    def __init__(self, width: int) -> None:
        self.width = width
        self.limit = (1 << width) - 1
        self.even_ones = sum(1 << at for at in range(0, 256, 2 * width))
        self.ones = self.even_ones | self.even_ones << width
        self.even = self.even_ones * self.limit
        self.carries = self.even_ones << width

    def apply(self, compute: "_Elementwise", a: int, b: int, q: int) -> int:
        even, width = self.even, self.width
        low = compute(self, a & even, b & even, q)
        high = compute(self, a >> width & even, b >> width & even, q)
        return low & even | (high & even) << width


_Elementwise = Callable[[Lanes, int, int, int], int]
SIZES = [Lanes(16), Lanes(32), Lanes(64), Lanes(128)]
TYPES = [SIZES[1], SIZES[0]]


def _add_mod(lanes: Lanes, a: int, b: int, q: int) -> int:
    # Bit w + 1 survives the subtraction of q in just the sums that reach q.
    reaches_q = a + b + (lanes.carries << 1) - q * lanes.even_ones >> lanes.width + 1
    return a + b - q * (reaches_q & lanes.even_ones)


def _sub_mod(lanes: Lanes, a: int, b: int, q: int) -> int:
    difference = a + lanes.carries - b
    return difference + q * (~difference >> lanes.width & lanes.even_ones)


def _elementwise(mnemonic: str, compute: _Elementwise) -> None:
    @instruction(mnemonic)
    def run(m: Machine, type_: int, wd: int, wa: int, wb: int) -> None:
        lanes = TYPES[type_]
        m.w[wd] = lanes.apply(compute, m.w[wa], m.w[wb], m.mod & lanes.limit)


_elementwise("bn.addv", lambda _, a, b, __: a + b)
_elementwise("bn.subv", lambda lanes, a, b, _: a + lanes.carries - b)
_elementwise("bn.addvm", _add_mod)
_elementwise("bn.subvm", _sub_mod)


@instruction("bn.shv")
def shv(
    m: Machine, type_: int, wd: int, wb: int, arithmetic: int, direction: int, shift: int
) -> None:
    lanes, value = TYPES[type_], m.w[wb]
    kept = lanes.limit >> shift  # As many bits as stay in each element.
    if not direction:
        m.w[wd] = (value & kept * lanes.ones) << shift & WIDE
        return
    signs = value >> lanes.width - 1 & lanes.ones if arithmetic else 0
    m.w[wd] = value >> shift & kept * lanes.ones | signs * (lanes.limit ^ kept)
