"""Urquhart's instructions: 16-bit sums, and 32-bit products and shifts."""

from collections.abc import Callable, Iterable
from operator import add, lshift, mul, rshift, sub
from struct import Struct

from otbnsim.model.machine import WIDE, Machine
from otbnsim.model.semantics import SEMANTICS

instruction = SEMANTICS.decorator("nttvec")

_HALVES = Struct("<16H")
_WORDS = Struct("<8I")
_SIGNED_WORDS = Struct("<8i")
_SIGNED_LOW_HALVES = Struct("<" + "h2x" * 8)

_Operation = Callable[[int, int], int]


def _split(view: Struct, register: int) -> tuple[int, ...]:
    return view.unpack(register.to_bytes(32, "little"))


def _joined(elements: Iterable[int], width: int) -> int:
    return sum(element % (1 << width) << width * at for at, element in enumerate(elements))


def _arithmetic(mnemonic: str, operation: _Operation, view: Struct, width: int) -> None:
    @instruction(mnemonic)
    def run(m: Machine, wd: int, wa: int, wb: int) -> None:
        m.w[wd] = _joined(map(operation, _split(view, m.w[wa]), _split(view, m.w[wb])), width)


def _shift(mnemonic: str, operation: _Operation, view: Struct) -> None:
    @instruction(mnemonic)
    def run(m: Machine, wd: int, wa: int, shift: int) -> None:
        m.w[wd] = _joined((operation(each, shift) for each in _split(view, m.w[wa])), 32)


_arithmetic("bn.mulvec", mul, _SIGNED_LOW_HALVES, 32)
_arithmetic("bn.mulvec32", mul, _WORDS, 32)
_arithmetic("bn.addvec", add, _HALVES, 16)
_arithmetic("bn.subvec", sub, _HALVES, 16)
_shift("bn.lshiftvec", lshift, _WORDS)
_shift("bn.rshiftvec", rshift, _WORDS)
_shift("bn.arshiftvec", rshift, _SIGNED_WORDS)


@instruction("bn.lshi")
def lshi(m: Machine, wd: int, wa: int, wb: int, shift: int) -> None:
    m.w[wd] = (m.w[wa] << 256 | m.w[wb]) >> 256 - shift & WIDE


@instruction("bn.broadcast")
def broadcast(m: Machine, wd: int, xa: int) -> None:
    m.w[wd] = _joined([m.x[xa]] * 8, 32)
