"""OTBN*: signed vectors with centred reduction, and a transposition."""

import struct
from collections.abc import Callable, Iterable, Sequence
from operator import add, mul, sub

from otbnsim.model import lanes
from otbnsim.model.machine import Machine
from otbnsim.model.semantics import SEMANTICS

instruction = SEMANTICS.decorator("star")

_SIGNED = [struct.Struct("<8i"), struct.Struct("<16h")]  # By `type`.
_UNSIGNED = [struct.Struct("<8I"), struct.Struct("<16H")]

_Reduction = Callable[[Iterable[int], int], Iterable[int]]


def _elements(type_: int, register: int) -> Sequence[int]:
    return _SIGNED[type_].unpack(register.to_bytes(32, "little"))


def _unreduced(values: Iterable[int], _: int) -> Iterable[int]:
    return values


def _corrected_once(values: Iterable[int], q: int) -> Iterable[int]:
    half = q // 2
    return [x - q if x > half else x + q if x < -half else x for x in values]


def _centred(values: Iterable[int], q: int) -> Iterable[int]:
    below = (q - 1) // 2
    return [(x + below) % q - below for x in values] if q else values


def _arithmetic(mnemonic: str, operation: Callable[[int, int], int], reduce: _Reduction) -> None:
    def compute(m: Machine, type_: int, wd: int, wa: int, b: Sequence[int]) -> None:
        limit = lanes.TYPES[type_].limit
        results = reduce(map(operation, _elements(type_, m.w[wa]), b), m.mod & limit)
        m.w[wd] = int.from_bytes(_UNSIGNED[type_].pack(*[x & limit for x in results]), "little")

    @instruction(mnemonic)
    def by_vector(m: Machine, type_: int, wd: int, wa: int, wb: int) -> None:
        compute(m, type_, wd, wa, _elements(type_, m.w[wb]))

    def by_lane(m: Machine, type_: int, wd: int, wa: int, wb: int, lane: int) -> None:
        b = _elements(type_, m.w[wb])
        compute(m, type_, wd, wa, [b[lane % len(b)]] * len(b))

    if operation is mul:
        instruction(f"{mnemonic}.l")(by_lane)


_arithmetic("bn.addv", add, _unreduced)
_arithmetic("bn.subv", sub, _unreduced)
_arithmetic("bn.mulv", mul, _unreduced)
_arithmetic("bn.addvm", add, _corrected_once)
_arithmetic("bn.subvm", sub, _corrected_once)
_arithmetic("bn.mulvm", mul, _centred)
instruction("bn.shv")(lanes.shv)


@instruction("bn.trans")
def trans(m: Machine, type_: int, wd: int, wa: int, lane: int) -> None:
    size = lanes.TYPES[type_]
    at = lane * size.width % 256
    others = ~(size.limit << at)
    for number, element in enumerate(_elements(type_, m.w[wa]), wd):
        m.w[number] = m.w[number] & others | (element & size.limit) << at
