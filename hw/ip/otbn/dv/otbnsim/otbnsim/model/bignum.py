"""Classic OTBN's instructions on 256-bit registers."""

import operator
from collections.abc import Callable

from otbnsim.errors import ErrBits
from otbnsim.model.machine import FLAG_C, FLAG_L, FLAG_M, FLAG_Z, WIDE, WORD, Machine, stop_on
from otbnsim.model.semantics import SEMANTICS, Special

instruction = SEMANTICS.decorator("base")

QUARTER = (1 << 64) - 1
HALF = (1 << 128) - 1


def shifted(value: int, direction: int, shift: int) -> int:
    return value >> shift if direction else value << shift & WIDE


def _flagged(m: Machine, group: int, result: int, carry: int) -> int:
    """Set a group's flags from a 256-bit result, and pass the result on."""
    others = (result >> 255) * FLAG_M | (result & 1) * FLAG_L if result else FLAG_Z
    m.flags[group] = carry | others
    return result


def _sum(m: Machine, group: int, exact: int) -> int:
    """Bit 256 of an exact sum is its carry, and that of a difference its borrow."""
    return _flagged(m, group, exact & WIDE, exact >> 256 & 1)


def _adder(mnemonic: str, sign: int, carry_mask: int, compare: str | None = None) -> None:
    def result(m: Machine, wa: int, wb: int, direction: int, shift: int, group: int) -> int:
        operand = shifted(m.w[wb], direction, shift) + (m.flags[group] & carry_mask)
        return _sum(m, group, m.w[wa] + sign * operand)

    @instruction(mnemonic)
    def add(m: Machine, wd: int, wa: int, wb: int, direction: int, shift: int, group: int) -> None:
        m.w[wd] = result(m, wa, wb, direction, shift, group)

    def cmp(m: Machine, wa: int, wb: int, direction: int, shift: int, group: int) -> None:
        result(m, wa, wb, direction, shift, group)

    if compare:
        instruction(compare)(cmp)


def _bitwise(mnemonic: str, compute: Callable[[int, int], int]) -> None:
    @instruction(mnemonic)
    def run(m: Machine, wd: int, wa: int, wb: int, direction: int, shift: int, group: int) -> None:
        result = compute(m.w[wa], shifted(m.w[wb], direction, shift))
        m.w[wd] = _flagged(m, group, result, m.flags[group] & FLAG_C)


_adder("bn.add", 1, 0)
_adder("bn.addc", 1, FLAG_C)
_adder("bn.sub", -1, 0, compare="bn.cmp")
_adder("bn.subb", -1, FLAG_C, compare="bn.cmpb")
_bitwise("bn.and", operator.and_)
_bitwise("bn.or", operator.or_)
_bitwise("bn.xor", operator.xor)


@instruction("bn.not")
def not_(m: Machine, wd: int, wb: int, direction: int, shift: int, group: int) -> None:
    result = shifted(m.w[wb], direction, shift) ^ WIDE
    m.w[wd] = _flagged(m, group, result, m.flags[group] & FLAG_C)


@instruction("bn.addi")
def addi(m: Machine, wd: int, wa: int, uimm: int, group: int) -> None:
    m.w[wd] = _sum(m, group, m.w[wa] + uimm)


@instruction("bn.subi")
def subi(m: Machine, wd: int, wa: int, uimm: int, group: int) -> None:
    m.w[wd] = _sum(m, group, m.w[wa] - uimm)


@instruction("bn.addm")
def addm(m: Machine, wd: int, wa: int, wb: int) -> None:
    total = m.w[wa] + m.w[wb]
    m.w[wd] = (total - m.mod if total >= m.mod else total) & WIDE


@instruction("bn.subm")
def subm(m: Machine, wd: int, wa: int, wb: int) -> None:
    difference = m.w[wa] - m.w[wb]
    m.w[wd] = (difference + m.mod if difference < 0 else difference) & WIDE


@instruction("bn.rshi")
def rshi(m: Machine, wd: int, wa: int, wb: int, shift: int) -> None:
    m.w[wd] = (m.w[wa] << 256 | m.w[wb]) >> shift & WIDE


@instruction("bn.sel")
def sel(m: Machine, wd: int, wa: int, wb: int, group: int, flag: int) -> None:
    m.w[wd] = m.w[wa if m.flags[group] >> flag & 1 else wb]


@instruction("bn.mov")
def mov(m: Machine, wd: int, wa: int) -> None:
    m.w[wd] = m.w[wa]


def _index_errors(index: int) -> int:
    return ErrBits.ILLEGAL_INSN if index > 31 else 0


def _step(m: Machine, xb: int, inc_b: int, xa: int, step_a: int) -> None:
    if inc_b:
        m.set_x(xb, m.x[xb] + 1)
    elif step_a:
        m.set_x(xa, m.x[xa] + step_a)


@instruction("bn.lid")
def lid(m: Machine, xb: int, inc_b: int, offset: int, xa: int, inc_a: int) -> None:
    address = m.x[xa] + offset & WORD
    stop_on(m.address_errors(address, 32) | _index_errors(m.x[xb]))
    m.w[m.indirect(xb, writes=True)] = m.load(address, 32)
    _step(m, xb, inc_b, xa, 32 * inc_a)


@instruction("bn.sid")
def sid(m: Machine, xb: int, inc_b: int, offset: int, xa: int, inc_a: int) -> None:
    address = m.x[xa] + offset & WORD
    stop_on(m.address_errors(address, 32) | _index_errors(m.x[xb]))
    m.store(address, m.w[m.indirect(xb)].to_bytes(32, "little"))
    _step(m, xb, inc_b, xa, 32 * inc_a)


@instruction("bn.movr")
def movr(m: Machine, xb: int, inc_b: int, xa: int, inc_a: int) -> None:
    stop_on(_index_errors(m.x[xa] | m.x[xb]))
    m.w[m.indirect(xb, writes=True)] = m.w[m.indirect(xa)]
    _step(m, xb, inc_b, xa, inc_a)


@instruction("bn.wsrr")
def wsrr(m: Machine, wd: int, special: Special) -> None:
    m.w[wd] = special.read(m)


@instruction("bn.wsrw")
def wsrw(m: Machine, special: Special, wa: int) -> None:
    special.write(m, m.w[wa])


@instruction("bn.mulqacc")
def mulqacc(m: Machine, zero: int, wa: int, qa: int, wb: int, qb: int, shift: int) -> None:
    product = (m.w[wa] >> 64 * qa & QUARTER) * (m.w[wb] >> 64 * qb & QUARTER)
    m.acc = (0 if zero else m.acc) + (product << shift) & WIDE


@instruction("bn.mulqacc.wo")
def mulqacc_wo(
    m: Machine, zero: int, wd: int, wa: int, qa: int, wb: int, qb: int, shift: int, group: int
) -> None:
    mulqacc(m, zero, wa, qa, wb, qb, shift)
    m.w[wd] = _flagged(m, group, m.acc, m.flags[group] & FLAG_C)


@instruction("bn.mulqacc.so")
def mulqacc_so(
    m: Machine,
    zero: int,
    wd: int,
    half: int,
    wa: int,
    qa: int,
    wb: int,
    qb: int,
    shift: int,
    group: int,
) -> None:
    mulqacc(m, zero, wa, qa, wb, qb, shift)
    out, m.acc, old = m.acc & HALF, m.acc >> 128, m.flags[group]
    if half:
        m.w[wd] = m.w[wd] & HALF | out << 128
        m.flags[group] = old & (FLAG_C | FLAG_L | (out == 0) * FLAG_Z) | (out >> 127) * FLAG_M
    else:
        m.w[wd] = m.w[wd] & ~HALF | out
        m.flags[group] = old & (FLAG_C | FLAG_M) | (out & 1) * FLAG_L | (out == 0) * FLAG_Z
