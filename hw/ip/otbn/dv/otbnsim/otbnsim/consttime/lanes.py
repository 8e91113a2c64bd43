"""The secrecy rules of the paper's vector additions and shifts."""

from functools import lru_cache

from otbnsim.consttime.rules import RULES
from otbnsim.consttime.shadow import PUBLIC, Shadow, Taint, upward
from otbnsim.model import lanes
from otbnsim.model.machine import WIDE

rule = RULES.decorator("lanes")

WIDTHS = 32, 16  # By `type`.


@lru_cache(maxsize=4096)  # A program has few patterns of secret bits.
def in_elements(bits: int, width: int, whole: bool) -> int:
    """Each element's secret bits spread upward in it, or over the whole of it."""
    limit, result = (1 << width) - 1, 0
    for at in range(0, 256, width):
        if element := bits >> at & limit:
            result |= (limit if whole else upward(element) & limit) << at
    return result


def wrapping(s: Shadow, type_: int, a: Taint, b: Taint) -> Taint:
    return s.derive(in_elements(a.bits | b.bits, WIDTHS[type_], False), a, b)


def modular(s: Shadow, type_: int, a: Taint, b: Taint, secret_modulus: int) -> Taint:
    if secret_modulus % (1 << WIDTHS[type_]):
        return s.derive(WIDE, s.union(a, b), s.mod)
    return s.derive(in_elements(a.bits | b.bits, WIDTHS[type_], True), a, b)


@rule("bn.addv")
def addv(s: Shadow, type_: int, wd: int, wa: int, wb: int) -> None:
    s.w[wd] = wrapping(s, type_, s.w[wa], s.w[wb])


@rule("bn.subv")
def subv(s: Shadow, type_: int, wd: int, wa: int, wb: int) -> None:
    s.w[wd] = PUBLIC if wa == wb else wrapping(s, type_, s.w[wa], s.w[wb])


@rule("bn.addvm", "bn.subvm")
def addvm(s: Shadow, type_: int, wd: int, wa: int, wb: int) -> None:
    s.w[wd] = modular(s, type_, s.w[wa], s.w[wb], s.mod.bits)


@rule("bn.shv")
def shv(
    s: Shadow, type_: int, wd: int, wb: int, arithmetic: int, direction: int, shift: int
) -> None:
    s.scratch.w[wb] = s.w[wb].bits
    lanes.shv(s.scratch, type_, wd, wb, arithmetic, direction, shift)
    s.w[wd] = s.derive(s.scratch.w[wd], s.w[wb])
