"""The table of what each instruction does.

An instruction is a function of the machine and of its operands, which it takes by their names in
the ISA's YAML (plus `_` where Python has the name); `special` is the CSR or WSR. It returns the
address to jump to, if any. It makes all its checks before it changes anything. The engine sees to
x1, loop ends and cycles.
"""

from collections.abc import Callable
from typing import TypeVar

Semantics = Callable[..., int | None]

SEMANTICS: dict[str, Semantics] = {}

F = TypeVar("F", bound=Semantics)


def instruction(mnemonic: str) -> Callable[[F], F]:
    def register(function: F) -> F:
        SEMANTICS[mnemonic] = function
        return function

    return register
