"""How an extension of the instruction set plugs in, with no edit of an engine."""

from collections.abc import Callable, Mapping
from importlib import import_module
from importlib.util import find_spec
from typing import Any, TypeVar

from otbn_isa import InputError
from otbnsim.decode import Operation

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])


class Table(dict[tuple[str, str], T]):
    """Meanings, by extension and name. An extension's module in `package` is imported on demand."""

    def __init__(self, package: str, complaint: str) -> None:
        self._package, self._complaint = package, complaint

    def add(self, extension: str, rows: Mapping[str, T]) -> None:
        self.update(((extension, name), row) for name, row in rows.items())

    def decorator(self, extension: str) -> "Definer":
        return Definer(self, extension)

    def __missing__(self, key: tuple[str, str]) -> T:
        extension, name = key
        if find_spec(module := f"{self._package}.{extension}"):
            import_module(module)
        if key not in self:
            raise InputError(f"{name!r} of the extension {extension} {self._complaint}")
        return self[key]


class Definer:
    """`@definer(name, ...)` enters a function in a table, for one extension."""

    def __init__(self, table: Table[Any], extension: str) -> None:
        self._table, self._extension = table, extension

    def __call__(self, *names: str) -> Callable[[F], F]:
        def enter(function: F) -> F:
            self._table.add(self._extension, dict.fromkeys(names, function))
            return function

        return enter


class Stateful:
    """Holds whatever the extensions remember during a run."""

    def __init__(self) -> None:
        self._states: dict[object, Any] = {}

    def state(self, kind: Callable[..., T], *arguments: object) -> T:
        """This run's one object of a class, which is made from the arguments at its first use."""
        if kind not in self._states:
            self._states[kind] = kind(*arguments)
        state: T = self._states[kind]
        return state


def bind(
    operation: Operation, functions: Table[F], specials: Table[Any]
) -> tuple[F, tuple[object, ...]]:
    """An operation's function, and the arguments that its parameters after the first ask for."""
    function = functions[operation.extension, operation.mnemonic]
    values: dict[str, object] = {"cycles": operation.cycles, **operation.operands}
    values["_operands"] = operation.operands
    if operation.special:
        values["special"] = specials[operation.special_extension, operation.special]
    names = function.__code__.co_varnames[1 : function.__code__.co_argcount]
    return function, tuple(values[name.removesuffix("_")] for name in names)
