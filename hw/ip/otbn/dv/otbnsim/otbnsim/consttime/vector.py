"""The secrecy rules of the paper's vector multiplications and transpositions."""

from collections.abc import Callable

from otbnsim.consttime.lanes import WIDTHS, modular, wrapping
from otbnsim.consttime.rules import RULES, Rule
from otbnsim.consttime.shadow import Shadow, Taint
from otbnsim.model import vector
from otbnsim.model.machine import WIDE
from otbnsim.model.semantics import Semantics

rule = RULES.decorator("vector")

Product = Callable[[Shadow, int, Taint, Taint], Taint]


def montgomery(s: Shadow, type_: int, a: Taint, b: Taint) -> Taint:
    return modular(s, type_, a, b, s.mod.bits | s.mod.bits >> 32)


def broadcast(s: Shadow, type_: int, wb: int, lane: int) -> Taint:
    width = WIDTHS[type_]
    limit = (1 << width) - 1
    element = s.w[wb].bits >> lane * width % 256 & limit
    return s.derive(element and element * (WIDE // limit), s.w[wb])


def _multiply(mnemonic: str, product: Product) -> None:
    @rule(mnemonic)
    def by_vector(s: Shadow, type_: int, wd: int, wa: int, wb: int) -> None:
        s.w[wd] = s.acc = product(s, type_, s.w[wa], s.w[wb])

    @rule(f"{mnemonic}.l")
    def by_lane(s: Shadow, type_: int, wd: int, wa: int, wb: int, lane: int) -> None:
        s.w[wd] = s.acc = product(s, type_, s.w[wa], broadcast(s, type_, wb, lane))


def transposing(move: Semantics) -> Rule:
    def run(s: Shadow, size: int, wd: int, wa: int, wb: int) -> None:
        s.w[wd] = s.moved(move, wa, wb, size=size)

    return run


_multiply("bn.mulv", wrapping)
_multiply("bn.mulvm", montgomery)
rule("bn.trn1")(transposing(vector.trn1))
rule("bn.trn2")(transposing(vector.trn2))
