"""The paper's vector multiplications and transpositions."""

import struct
from collections.abc import Callable, Sequence

from otbnsim.model.lanes import SIZES, TYPES, Lanes
from otbnsim.model.machine import Machine
from otbnsim.model.semantics import SEMANTICS

instruction = SEMANTICS.decorator("vector")

_LAYOUTS = [struct.Struct("<8I"), struct.Struct("<16H")]


def _low_products(lanes: Lanes, a: Sequence[int], b: Sequence[int], _: int) -> list[int]:
    return [x * y & lanes.limit for x, y in zip(a, b, strict=True)]


def _montgomery_products(lanes: Lanes, a: Sequence[int], b: Sequence[int], mod: int) -> list[int]:
    limit, width = lanes.limit, lanes.width
    q, inverse = mod & limit, mod >> 32 & limit
    sums = [(c := x * y) + (c * inverse & limit) * q >> width for x, y in zip(a, b, strict=True)]
    return [(u - q if u >= q else u) & limit for u in sums]


def _multiply(
    mnemonic: str, products: Callable[[Lanes, Sequence[int], Sequence[int], int], list[int]]
) -> None:
    def multiply(m: Machine, type_: int, wd: int, a: int, b: int) -> None:
        layout = _LAYOUTS[type_]
        factors = layout.unpack(a.to_bytes(32, "little")), layout.unpack(b.to_bytes(32, "little"))
        result = layout.pack(*products(TYPES[type_], *factors, m.mod))
        m.w[wd] = m.acc = int.from_bytes(result, "little")

    @instruction(mnemonic)
    def by_vector(m: Machine, type_: int, wd: int, wa: int, wb: int) -> None:
        multiply(m, type_, wd, m.w[wa], m.w[wb])

    @instruction(f"{mnemonic}.l")
    def by_lane(m: Machine, type_: int, wd: int, wa: int, wb: int, lane: int) -> None:
        lanes = TYPES[type_]
        element = m.w[wb] >> lane * lanes.width % 256 & lanes.limit
        multiply(m, type_, wd, m.w[wa], element * lanes.ones)


_multiply("bn.mulv", _low_products)
_multiply("bn.mulvm", _montgomery_products)


@instruction("bn.trn1")
def trn1(m: Machine, size: int, wd: int, wa: int, wb: int) -> None:
    lanes = SIZES[size]
    m.w[wd] = m.w[wa] & lanes.even | (m.w[wb] & lanes.even) << lanes.width


@instruction("bn.trn2")
def trn2(m: Machine, size: int, wd: int, wa: int, wb: int) -> None:
    lanes = SIZES[size]
    m.w[wd] = m.w[wa] >> lanes.width & lanes.even | m.w[wb] & lanes.even << lanes.width
