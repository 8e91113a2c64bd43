"""The secrecy of each CSR and WSR of classic OTBN."""

from functools import reduce

from otbnsim.consttime.rules import SPECIAL_RULES, SpecialRule
from otbnsim.consttime.shadow import Shadow, Taint
from otbnsim.model.machine import WIDE, WORD


def _flags(*groups: int) -> SpecialRule:
    def read(s: Shadow) -> Taint:
        flags = enumerate(flag for group in groups for flag in s.flags[group])
        return reduce(s.union, (s.derive(bool(flag.bits) << at, flag) for at, flag in flags))

    def write(s: Shadow, taint: Taint, _: int) -> None:
        for place, group in enumerate(groups):
            bits = taint.bits >> 4 * place
            s.flags[group] = [s.derive(bits >> flag & 1, taint) for flag in range(4)]

    return SpecialRule(read, write)


def _mod_bits(mask: int, shift: int) -> SpecialRule:
    def write(s: Shadow, taint: Taint, _: int) -> None:
        kept = s.derive(s.mod.bits & ~(mask << shift), s.mod)
        s.mod = s.derive(kept.bits | taint.bits << shift, kept, taint)

    return SpecialRule(lambda s: s.derive(s.mod.bits >> shift & mask, s.mod), write)


def always_secret(name: str) -> SpecialRule:
    return SpecialRule(lambda s: s.derive(WIDE, s.source(name, WIDE)))


def _write_acc(s: Shadow, taint: Taint, _: int) -> None:
    s.acc = taint


SPECIAL_RULES.add(
    "base",
    {
        "fg0": _flags(0),
        "fg1": _flags(1),
        "flags": _flags(0, 1),
        "mod": _mod_bits(WIDE, 0),
        **{f"mod{index}": _mod_bits(WORD, 32 * index) for index in range(8)},
        "acc": SpecialRule(lambda s: s.derive(s.acc.bits, s.acc), _write_acc),
        "rnd": always_secret("RND"),
        "rnd_prefetch": SpecialRule(),
        "urnd": always_secret("URND"),
        **dict.fromkeys(
            ("key_s0_l", "key_s0_h", "key_s1_l", "key_s1_h"), always_secret("the sideloaded key")
        ),
    },
)
