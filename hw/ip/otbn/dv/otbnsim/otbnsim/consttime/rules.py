"""The tables of how each instruction and special register passes secrecy on.

The module of this package that has an extension's name fills them for it.

A rule is a function of the shadow and of operands, named as in model/semantics.py. It runs just
before its instruction. It must be sound: a bit that it calls public has the same value whatever
the secret bits are. The engine sees to x1.
"""

from collections.abc import Callable
from typing import NamedTuple

from otbnsim.consttime.shadow import PUBLIC, Shadow, Taint
from otbnsim.extensions import Table

Rule = Callable[..., None]


class SpecialRule(NamedTuple):
    """`write` also gets the value of the source register."""

    read: Callable[[Shadow], Taint] = lambda _: PUBLIC
    write: Callable[[Shadow, Taint, int], None] = lambda _, __, ___: None


_COMPLAINT = "has no secrecy rule, so it cannot be checked"
RULES = Table[Rule]("otbnsim.consttime", _COMPLAINT)
SPECIAL_RULES = Table[SpecialRule]("otbnsim.consttime", _COMPLAINT)

# The secret bits of a result, from each operand's value and secret bits.
Spread = Callable[[int, int, int, int], int]


def and_spread(a: int, secret_a: int, b: int, secret_b: int) -> int:
    """A public 0 hides the other operand."""
    return (secret_a | secret_b) & (a | secret_a) & (b | secret_b)


def or_spread(a: int, secret_a: int, b: int, secret_b: int) -> int:
    return and_spread(~a, secret_a, ~b, secret_b)


def xor_spread(_: int, secret_a: int, __: int, secret_b: int) -> int:
    return secret_a | secret_b
