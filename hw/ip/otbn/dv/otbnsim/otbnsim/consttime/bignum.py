"""The secrecy rules of classic OTBN's instructions on 256-bit registers."""

from otbnsim.consttime.rules import RULES, SpecialRule, Spread, and_spread, or_spread, xor_spread
from otbnsim.consttime.shadow import PUBLIC, Shadow, Taint, Use, upward
from otbnsim.model.bignum import HALF, QUARTER, shifted
from otbnsim.model.machine import WIDE

rule = RULES.decorator("base")

_C, _M, _L, _Z = range(4)


def _flagged(s: Shadow, group: int, result: Taint) -> Taint:
    """Set M, L and Z from a result, and pass the result on."""
    top, bottom = result.bits >> 255, result.bits & 1
    s.flags[group][_M:] = result if top else PUBLIC, result if bottom else PUBLIC, result
    return result


def _sum(s: Shadow, group: int, terms: Taint) -> Taint:
    result = s.flags[group][_C] = s.derive(upward(terms.bits) & WIDE, terms)
    return _flagged(s, group, result)


def _adder(mnemonic: str, *, carries: bool, compare: str | None = None) -> None:
    """Only a subtraction has a `compare`."""

    def result(s: Shadow, wa: int, wb: int, direction: int, shift: int, group: int) -> Taint:
        a, b, carry = s.w[wa], s.w[wb], s.flags[group][_C]
        cancels = compare and wa == wb and not shift
        terms = s.derive(0 if cancels else a.bits | shifted(b.bits, direction, shift), a, b)
        return _sum(s, group, s.derive(1, terms, carry) if carries and carry.bits else terms)

    @rule(mnemonic)
    def add(s: Shadow, wd: int, wa: int, wb: int, direction: int, shift: int, group: int) -> None:
        s.w[wd] = result(s, wa, wb, direction, shift, group)

    def cmp(s: Shadow, wa: int, wb: int, direction: int, shift: int, group: int) -> None:
        result(s, wa, wb, direction, shift, group)

    if compare:
        rule(compare)(cmp)


def _bitwise(mnemonic: str, spread: Spread, *, cancels: bool = False) -> None:
    @rule(mnemonic)
    def run(s: Shadow, wd: int, wa: int, wb: int, direction: int, shift: int, group: int) -> None:
        a, b, values = s.w[wa], s.w[wb], s.machine.w
        value_b, secret_b = values[wb], b.bits
        if shift:
            value_b = shifted(value_b, direction, shift)
            secret_b = shifted(secret_b, direction, shift)
        vanishes = cancels and wa == wb and not shift
        bits = 0 if vanishes else spread(values[wa], a.bits, value_b, secret_b)
        s.w[wd] = _flagged(s, group, s.derive(bits, a, b))


_adder("bn.add", carries=False)
_adder("bn.addc", carries=True)
_adder("bn.sub", carries=False, compare="bn.cmp")
_adder("bn.subb", carries=True, compare="bn.cmpb")
_bitwise("bn.and", and_spread)
_bitwise("bn.or", or_spread)
_bitwise("bn.xor", xor_spread, cancels=True)


@rule("bn.not")
def not_(s: Shadow, wd: int, wb: int, direction: int, shift: int, group: int) -> None:
    s.w[wd] = _flagged(s, group, s.derive(shifted(s.w[wb].bits, direction, shift), s.w[wb]))


@rule("bn.addi", "bn.subi")
def addi(s: Shadow, wd: int, wa: int, group: int) -> None:
    s.w[wd] = _sum(s, group, s.w[wa])


@rule("bn.addm", "bn.subm")
def addm(s: Shadow, wd: int, wa: int, wb: int) -> None:
    terms = s.union(s.w[wa], s.w[wb])
    s.w[wd] = s.derive(WIDE if terms.bits or s.mod.bits else 0, terms, s.mod)


@rule("bn.rshi")
def rshi(s: Shadow, wd: int, wa: int, wb: int, shift: int) -> None:
    a, b = s.w[wa], s.w[wb]
    s.w[wd] = s.derive((a.bits << 256 | b.bits) >> shift & WIDE, a, b)


@rule("bn.sel")
def sel(s: Shadow, wd: int, wa: int, wb: int, group: int, flag: int) -> None:
    m, choice = s.machine, s.flags[group][flag]
    if choice.bits:
        either = s.union(s.w[wa], s.w[wb])
        s.w[wd] = s.derive(either.bits | m.w[wa] ^ m.w[wb], either, choice)
    else:
        mov(s, wd, wa if m.flags[group] >> flag & 1 else wb)


@rule("bn.mov")
def mov(s: Shadow, wd: int, wa: int) -> None:
    s.w[wd] = s.derive(s.w[wa].bits, s.w[wa])


def public_operand(s: Shadow, register: int, increments: int, use: Use) -> int:
    """The value of a pointer or an index, which may then be stepped."""
    if (taint := s.x[register]).bits:
        s.require_public(taint, use)
        if increments:
            s.set_x(register, upward(taint.bits), taint)
    return s.machine.x[register]


@rule("bn.lid")
def lid(s: Shadow, xb: int, inc_b: int, offset: int, xa: int, inc_a: int) -> None:
    address = public_operand(s, xa, inc_a, Use.ADDRESS) + offset
    s.w[public_operand(s, xb, inc_b, Use.INDEX) % 32] = s.load_wide(address)


@rule("bn.sid")
def sid(s: Shadow, xb: int, inc_b: int, offset: int, xa: int, inc_a: int) -> None:
    address = public_operand(s, xa, inc_a, Use.ADDRESS) + offset
    s.store_wide(address, s.w[public_operand(s, xb, inc_b, Use.INDEX) % 32])


@rule("bn.movr")
def movr(s: Shadow, xb: int, inc_b: int, xa: int, inc_a: int) -> None:
    source = public_operand(s, xa, inc_a, Use.INDEX) % 32
    mov(s, public_operand(s, xb, inc_b, Use.INDEX) % 32, source)


@rule("bn.wsrr")
def wsrr(s: Shadow, wd: int, special: SpecialRule) -> None:
    s.w[wd] = special.read(s)


@rule("bn.wsrw")
def wsrw(s: Shadow, special: SpecialRule, wa: int) -> None:
    special.write(s, s.w[wa], s.machine.w[wa])


@rule("bn.mulqacc")
def mulqacc(s: Shadow, zero: int, wa: int, qa: int, wb: int, qb: int, shift: int) -> None:
    a, b, acc = s.w[wa], s.w[wb], PUBLIC if zero else s.acc
    factors = s.derive((a.bits >> 64 * qa | b.bits >> 64 * qb) & QUARTER, a, b)
    s.acc = s.derive(upward(acc.bits | factors.bits << shift) & WIDE, acc, factors)


@rule("bn.mulqacc.wo")
def mulqacc_wo(
    s: Shadow, zero: int, wd: int, wa: int, qa: int, wb: int, qb: int, shift: int, group: int
) -> None:
    mulqacc(s, zero, wa, qa, wb, qb, shift)
    s.w[wd] = _flagged(s, group, s.acc)


@rule("bn.mulqacc.so")
def mulqacc_so(
    s: Shadow,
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
    mulqacc(s, zero, wa, qa, wb, qb, shift)
    out, flags = s.derive(s.acc.bits & HALF, s.acc), s.flags[group]
    kept = s.derive(s.w[wd].bits & ~(HALF << 128 * half), s.w[wd])
    s.w[wd] = s.derive(kept.bits | out.bits << 128 * half, kept, out)
    s.acc = s.derive(s.acc.bits >> 128, s.acc)
    if half:
        flags[_M], flags[_Z] = s.derive(out.bits >> 127, out), s.union(flags[_Z], out)
    else:
        flags[_L], flags[_Z] = s.derive(out.bits & 1, out), out
