"""The secrecy rules of the instructions on 32-bit registers, and of control flow."""

import operator
from collections.abc import Callable

from otbnsim.consttime.rules import RULES, SpecialRule, Spread, and_spread, or_spread, xor_spread
from otbnsim.consttime.shadow import PUBLIC, Shadow, Use, upward
from otbnsim.model.machine import WORD

rule = RULES.decorator("base")


def _arithmetic(mnemonic: str, spread: Spread, *, cancels: bool = False) -> None:
    @rule(mnemonic)
    def with_register(s: Shadow, xd: int, xa: int, xb: int) -> None:
        a, b, values = s.x[xa], s.x[xb], s.machine.x
        bits = 0 if cancels and xa == xb else spread(values[xa], a.bits, values[xb], b.bits)
        s.set_x(xd, bits, a, b)

    @rule(f"{mnemonic}i")
    def with_immediate(s: Shadow, xd: int, xa: int, imm: int) -> None:
        a = s.x[xa]
        s.set_x(xd, a.bits and spread(s.machine.x[xa], a.bits, imm, 0), a)


def _shift(mnemonic: str, move: Callable[[int, int], int]) -> None:
    @rule(mnemonic)
    def by_register(s: Shadow, xd: int, xa: int, xb: int) -> None:
        if s.x[xb].bits % 32:
            s.set_x(xd, WORD, s.x[xa], s.x[xb])
        else:
            by_immediate(s, xd, xa, s.machine.x[xb] % 32)

    @rule(f"{mnemonic}i")
    def by_immediate(s: Shadow, xd: int, xa: int, shift: int) -> None:
        s.set_x(xd, move(s.x[xa].bits, shift), s.x[xa])


_arithmetic("add", lambda _, secret_a, __, secret_b: upward(secret_a | secret_b))
_arithmetic("and", and_spread)
_arithmetic("or", or_spread)
_arithmetic("xor", xor_spread, cancels=True)
_shift("sll", operator.lshift)
_shift("srl", operator.rshift)
_shift("sra", lambda bits, shift: (bits ^ 1 << 31) - (1 << 31) >> shift)


@rule("sub")
def sub(s: Shadow, xd: int, xa: int, xb: int) -> None:
    a, b = s.x[xa], s.x[xb]
    s.set_x(xd, 0 if xa == xb else upward(a.bits | b.bits), a, b)


@rule("lui", "jal")
def constant(s: Shadow, xd: int) -> None:
    s.set_x(xd, 0)


@rule("lw")
def lw(s: Shadow, xd: int, imm: int, xa: int) -> None:
    s.require_public(s.x[xa], Use.ADDRESS)
    loaded = s.load_word(s.machine.x[xa] + imm)
    s.set_x(xd, loaded.bits, loaded)


@rule("sw")
def sw(s: Shadow, xb: int, imm: int, xa: int) -> None:
    s.require_public(s.x[xa], Use.ADDRESS)
    s.store_word(s.machine.x[xa] + imm, s.x[xb])


@rule("beq", "bne")
def branch(s: Shadow, xa: int, xb: int) -> None:
    if xa != xb:
        s.require_public(s.x[xa], Use.BRANCH)
        s.require_public(s.x[xb], Use.BRANCH)


@rule("jalr")
def jalr(s: Shadow, xd: int, xa: int) -> None:
    s.require_public(s.x[xa], Use.JUMP)
    s.set_x(xd, 0)


@rule("csrrs")
def csrrs(s: Shadow, xd: int, special: SpecialRule, xa: int) -> None:
    old = special.read(s)
    if xa:
        special.write(s, s.union(old, s.x[xa]) if old.bits else s.x[xa], s.machine.x[xa])
    s.set_x(xd, old.bits, old)


@rule("csrrw")
def csrrw(s: Shadow, xd: int, special: SpecialRule, xa: int) -> None:
    old = special.read(s) if xd else PUBLIC
    special.write(s, s.x[xa], s.machine.x[xa])
    s.set_x(xd, old.bits, old)


@rule("loop")
def loop(s: Shadow, xa: int) -> None:
    s.require_public(s.x[xa], Use.LOOP)


@rule("loopi", "ecall", "illegal")
def no_data(_: Shadow) -> None:
    pass
