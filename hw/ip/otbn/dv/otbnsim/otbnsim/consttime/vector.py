"""The secrecy rules of the paper's vector instructions."""

from collections.abc import Callable
from functools import lru_cache

from otbnsim.consttime.rules import rule
from otbnsim.consttime.shadow import PUBLIC, Shadow, Taint, upward
from otbnsim.model import vector
from otbnsim.model.machine import WIDE, Machine

_WIDTHS = 32, 16  # By `type`.


@lru_cache(maxsize=4096)  # A program has few patterns of secret bits.
def in_elements(bits: int, width: int, whole: bool) -> int:
    """Each element's secret bits spread upward in it, or over the whole of it."""
    limit, result = (1 << width) - 1, 0
    for at in range(0, 256, width):
        if element := bits >> at & limit:
            result |= (limit if whole else upward(element) & limit) << at
    return result


def _wrapping(s: Shadow, type_: int, a: Taint, b: Taint) -> Taint:
    return s.derive(in_elements(a.bits | b.bits, _WIDTHS[type_], False), a, b)


def _modular(s: Shadow, type_: int, a: Taint, b: Taint, secret_modulus: int) -> Taint:
    if secret_modulus % (1 << _WIDTHS[type_]):
        return s.derive(WIDE, s.union(a, b), s.mod)
    return s.derive(in_elements(a.bits | b.bits, _WIDTHS[type_], True), a, b)


def _montgomery(s: Shadow, type_: int, a: Taint, b: Taint) -> Taint:
    return _modular(s, type_, a, b, s.mod.bits | s.mod.bits >> 32)


def _broadcast(s: Shadow, type_: int, wb: int, lane: int) -> Taint:
    width = _WIDTHS[type_]
    limit = (1 << width) - 1
    element = s.w[wb].bits >> lane * width % 256 & limit
    return s.derive(element and element * (WIDE // limit), s.w[wb])


@rule("bn.addv")
def addv(s: Shadow, type_: int, wd: int, wa: int, wb: int) -> None:
    s.w[wd] = _wrapping(s, type_, s.w[wa], s.w[wb])


@rule("bn.subv")
def subv(s: Shadow, type_: int, wd: int, wa: int, wb: int) -> None:
    s.w[wd] = PUBLIC if wa == wb else _wrapping(s, type_, s.w[wa], s.w[wb])


@rule("bn.addvm", "bn.subvm")
def addvm(s: Shadow, type_: int, wd: int, wa: int, wb: int) -> None:
    s.w[wd] = _modular(s, type_, s.w[wa], s.w[wb], s.mod.bits)


def _multiply(mnemonic: str, product: Callable[[Shadow, int, Taint, Taint], Taint]) -> None:
    @rule(mnemonic)
    def by_vector(s: Shadow, type_: int, wd: int, wa: int, wb: int) -> None:
        s.w[wd] = s.acc = product(s, type_, s.w[wa], s.w[wb])

    @rule(f"{mnemonic}.l")
    def by_lane(s: Shadow, type_: int, wd: int, wa: int, wb: int, lane: int) -> None:
        s.w[wd] = s.acc = product(s, type_, s.w[wa], _broadcast(s, type_, wb, lane))


def _transpose(mnemonic: str, move: Callable[[Machine, int, int, int, int], None]) -> None:
    @rule(mnemonic)
    def run(s: Shadow, size: int, wd: int, wa: int, wb: int) -> None:
        a, b, bits = s.w[wa], s.w[wb], s.scratch.w
        bits[wa], bits[wb] = a.bits, b.bits
        move(s.scratch, size, wd, wa, wb)
        s.w[wd] = s.derive(bits[wd], a, b)


_multiply("bn.mulv", _wrapping)
_multiply("bn.mulvm", _montgomery)
_transpose("bn.trn1", vector.trn1)
_transpose("bn.trn2", vector.trn2)


@rule("bn.shv")
def shv(
    s: Shadow, type_: int, wd: int, wb: int, arithmetic: int, direction: int, shift: int
) -> None:
    s.scratch.w[wb] = s.w[wb].bits
    vector.shv(s.scratch, type_, wd, wb, arithmetic, direction, shift)
    s.w[wd] = s.derive(s.scratch.w[wd], s.w[wb])
