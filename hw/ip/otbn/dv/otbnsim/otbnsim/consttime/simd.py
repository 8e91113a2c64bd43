"""The secrecy rules of upstream OpenTitan's vector instructions."""

from otbnsim.consttime import lanes, vector
from otbnsim.consttime.rules import RULES, SPECIAL_RULES
from otbnsim.consttime.shadow import Shadow
from otbnsim.model import simd
from otbnsim.model.semantics import Semantics

rule = RULES.decorator("simd")

for _mnemonic in ("bn.addv", "bn.addvm", "bn.subv", "bn.subvm"):
    rule(_mnemonic)(RULES["lanes", _mnemonic])


def _multiply(mnemonic: str, product: vector.Product) -> None:
    urnd = SPECIAL_RULES["opentitan", "urnd"]

    @rule(mnemonic)
    def by_vector(s: Shadow, type_: int, wd: int, wa: int, wb: int) -> None:
        s.w[wd], s.acc = product(s, type_, s.w[wa], s.w[wb]), urnd.read(s)

    @rule(f"{mnemonic}l")
    def by_lane(s: Shadow, type_: int, wd: int, wa: int, wb: int, lane: int) -> None:
        factor = vector.broadcast(s, type_, wb, lane)
        s.w[wd], s.acc = product(s, type_, s.w[wa], factor), urnd.read(s)


def _packing(mnemonic: str, move: Semantics) -> None:
    @rule(mnemonic)
    def run(s: Shadow, wd: int, wa: int, wb: int, shift: int) -> None:
        s.w[wd] = s.moved(move, wa, wb, shift=shift)


_multiply("bn.mulv", lanes.wrapping)
_multiply("bn.mulvm", vector.montgomery)
_packing("bn.pack", simd.pack)
_packing("bn.unpk", simd.unpack)
rule("bn.trn1")(vector.transposing(simd.trn1))
rule("bn.trn2")(vector.transposing(simd.trn2))


@rule("bn.shv")
def shv(s: Shadow, type_: int, wd: int, wb: int, direction: int, shift: int) -> None:
    lanes.shv(s, type_, wd, wb, arithmetic=0, direction=direction, shift=shift)
