"""The table of how each instruction passes secrecy on.

A rule is a function of the shadow and of operands, named as in model/semantics.py. It runs just
before its instruction. It must be sound: a bit that it calls public has the same value whatever
the secret bits are. The engine sees to x1.
"""

from collections.abc import Callable
from typing import TypeVar

Rule = Callable[..., None]

RULES: dict[str, Rule] = {}

F = TypeVar("F", bound=Rule)


def rule(*mnemonics: str) -> Callable[[F], F]:
    def register(function: F) -> F:
        RULES.update(dict.fromkeys(mnemonics, function))
        return function

    return register


# The secret bits of a result, from each operand's value and secret bits.
Spread = Callable[[int, int, int, int], int]


def and_spread(a: int, secret_a: int, b: int, secret_b: int) -> int:
    """A public 0 hides the other operand."""
    return (secret_a | secret_b) & (a | secret_a) & (b | secret_b)


def or_spread(a: int, secret_a: int, b: int, secret_b: int) -> int:
    return and_spread(~a, secret_a, ~b, secret_b)


def xor_spread(_: int, secret_a: int, __: int, secret_b: int) -> int:
    return secret_a | secret_b
