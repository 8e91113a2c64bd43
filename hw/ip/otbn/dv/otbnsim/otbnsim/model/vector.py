"""The paper's vector instructions.

To be quick in Python, all but the multiplies work on the even elements at once, and then on the
odd ones. The gaps between them take the carries.
"""

import struct
from collections.abc import Callable, Sequence

from otbnsim.model.machine import WIDE, Machine
from otbnsim.model.semantics import instruction


class _Lanes:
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


_Elementwise = Callable[[_Lanes, int, int, int], int]
_SIZES = [_Lanes(16), _Lanes(32), _Lanes(64), _Lanes(128)]
_TYPES = [_SIZES[1], _SIZES[0]]
_LAYOUTS = [struct.Struct("<8I"), struct.Struct("<16H")]


def _add_mod(lanes: _Lanes, a: int, b: int, q: int) -> int:
    # Bit w + 1 survives the subtraction of q in just the sums that reach q.
    reaches_q = a + b + (lanes.carries << 1) - q * lanes.even_ones >> lanes.width + 1
    return a + b - q * (reaches_q & lanes.even_ones)


def _sub_mod(lanes: _Lanes, a: int, b: int, q: int) -> int:
    difference = a + lanes.carries - b
    return difference + q * (~difference >> lanes.width & lanes.even_ones)


def _elementwise(mnemonic: str, compute: _Elementwise) -> None:
    @instruction(mnemonic)
    def run(m: Machine, type_: int, wd: int, wa: int, wb: int) -> None:
        lanes = _TYPES[type_]
        m.w[wd] = lanes.apply(compute, m.w[wa], m.w[wb], m.mod & lanes.limit)


_elementwise("bn.addv", lambda _, a, b, __: a + b)
_elementwise("bn.subv", lambda lanes, a, b, _: a + lanes.carries - b)
_elementwise("bn.addvm", _add_mod)
_elementwise("bn.subvm", _sub_mod)


def _low_products(lanes: _Lanes, a: Sequence[int], b: Sequence[int], _: int) -> list[int]:
    return [x * y & lanes.limit for x, y in zip(a, b, strict=True)]


def _montgomery_products(lanes: _Lanes, a: Sequence[int], b: Sequence[int], mod: int) -> list[int]:
    limit, width = lanes.limit, lanes.width
    q, inverse = mod & limit, mod >> 32 & limit
    sums = [(c := x * y) + (c * inverse & limit) * q >> width for x, y in zip(a, b, strict=True)]
    return [(u - q if u >= q else u) & limit for u in sums]


def _multiply(
    mnemonic: str, products: Callable[[_Lanes, Sequence[int], Sequence[int], int], list[int]]
) -> None:
    def multiply(m: Machine, type_: int, wd: int, a: int, b: int) -> None:
        layout = _LAYOUTS[type_]
        factors = layout.unpack(a.to_bytes(32, "little")), layout.unpack(b.to_bytes(32, "little"))
        result = layout.pack(*products(_TYPES[type_], *factors, m.mod))
        m.w[wd] = m.acc = int.from_bytes(result, "little")

    @instruction(mnemonic)
    def by_vector(m: Machine, type_: int, wd: int, wa: int, wb: int) -> None:
        multiply(m, type_, wd, m.w[wa], m.w[wb])

    @instruction(f"{mnemonic}.l")
    def by_lane(m: Machine, type_: int, wd: int, wa: int, wb: int, lane: int) -> None:
        lanes = _TYPES[type_]
        element = m.w[wb] >> lane * lanes.width % 256 & lanes.limit
        multiply(m, type_, wd, m.w[wa], element * lanes.ones)


_multiply("bn.mulv", _low_products)
_multiply("bn.mulvm", _montgomery_products)


@instruction("bn.trn1")
def trn1(m: Machine, size: int, wd: int, wa: int, wb: int) -> None:
    lanes = _SIZES[size]
    m.w[wd] = m.w[wa] & lanes.even | (m.w[wb] & lanes.even) << lanes.width


@instruction("bn.trn2")
def trn2(m: Machine, size: int, wd: int, wa: int, wb: int) -> None:
    lanes = _SIZES[size]
    m.w[wd] = m.w[wa] >> lanes.width & lanes.even | m.w[wb] & lanes.even << lanes.width


@instruction("bn.shv")
def shv(
    m: Machine, type_: int, wd: int, wb: int, arithmetic: int, direction: int, shift: int
) -> None:
    lanes, value = _TYPES[type_], m.w[wb]
    kept = lanes.limit >> shift  # As many bits as stay in each element.
    if not direction:
        m.w[wd] = (value & kept * lanes.ones) << shift & WIDE
        return
    signs = value >> lanes.width - 1 & lanes.ones if arithmetic else 0
    m.w[wd] = value >> shift & kept * lanes.ones | signs * (lanes.limit ^ kept)
