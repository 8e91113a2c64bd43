"""The secrecy of each CSR and WSR, by its name in the ISA's YAML."""

from collections.abc import Callable
from functools import reduce
from typing import NamedTuple

from otbn_isa.config import load_data
from otbnsim.consttime.shadow import PUBLIC, Shadow, Taint, Use
from otbnsim.model.machine import WIDE, WORD

_LENGTH_SHIFT: int = load_data("isa/kmac")["constants"]["KMAC_LENGTH_SHIFT"]["value"]
_MAX_LENGTH = 0x7FFF


class SpecialRule(NamedTuple):
    """`write` also gets the value of the source register."""

    read: Callable[[Shadow], Taint] = lambda _: PUBLIC
    write: Callable[[Shadow, Taint, int], None] = lambda _, __, ___: None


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


def _always_secret(name: str) -> SpecialRule:
    return SpecialRule(lambda s: s.derive(WIDE, s.source(name, WIDE)))


def _write_acc(s: Shadow, taint: Taint, _: int) -> None:
    s.acc = taint


def _start_hash(s: Shadow, taint: Taint, value: int) -> None:
    s.require_public(taint if taint.bits & WORD else PUBLIC, Use.KMAC)
    s.message, s.message_bytes_left = PUBLIC, value >> _LENGTH_SHIFT & _MAX_LENGTH


def _absorb(s: Shadow, taint: Taint, _: int) -> None:
    taken = min(s.message_bytes_left, 32)
    s.message_bytes_left -= taken
    if taint.bits % (1 << 8 * taken):
        s.message = s.union(s.message, taint)


def _digest(size: int) -> SpecialRule:
    return SpecialRule(lambda s: s.derive((1 << 8 * size) - 1 if s.message.bits else 0, s.message))


SPECIAL_RULES = {
    "fg0": _flags(0),
    "fg1": _flags(1),
    "flags": _flags(0, 1),
    "mod": _mod_bits(WIDE, 0),
    **{f"mod{index}": _mod_bits(WORD, 32 * index) for index in range(8)},
    "acc": SpecialRule(lambda s: s.derive(s.acc.bits, s.acc), _write_acc),
    "rnd": _always_secret("RND"),
    "rnd_prefetch": SpecialRule(),
    "urnd": _always_secret("URND"),
    **dict.fromkeys(
        ("key_s0_l", "key_s0_h", "key_s1_l", "key_s1_h"), _always_secret("the sideloaded key")
    ),
    "kmac_cfg": SpecialRule(write=_start_hash),
    "kmac_status": SpecialRule(),  # It follows from the configuration and the time.
    "kmac_msg": SpecialRule(write=_absorb),
    "kmac_digest": _digest(32),
    "kmac_digest24": _digest(24),
}
