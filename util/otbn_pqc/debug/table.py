"""The table of commands, and what each is given."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from inspect import cleandoc
from typing import NamedTuple, TypeVar

from otbn_isa import InputError
from otbn_pqc.debug.lanes import Format
from otbn_pqc.debug.session import Session


@dataclass
class Context:
    session: Session
    displays: dict[int, Callable[[], Iterable[str]]] = field(default_factory=dict)
    repeat: str = ""  # What an empty line stands for. A command may put its sequel here.


class Call(NamedTuple):
    context: Context
    argument: str
    form: Format

    @property
    def session(self) -> Session:
        return self.context.session


Action = Callable[[Call], Iterable[str]]  # Gives the lines to print.
_Action = TypeVar("_Action", bound=Action)


class Command(NamedTuple):
    usage: str
    aliases: tuple[str, ...]
    repeats: bool
    description: str
    action: Action


COMMANDS: dict[str, Command] = {}


def command(usage: str, *aliases: str, repeats: bool = False) -> Callable[[_Action], _Action]:
    """The usage starts with the name, and shows whether a format or an argument may follow."""

    def register(action: _Action) -> _Action:
        name = usage.split()[0].removesuffix("[/FORMAT]")
        COMMANDS[name] = Command(usage, aliases, repeats, cleandoc(action.__doc__ or ""), action)
        return action

    return register


def find_command(word: str) -> Command:
    aliases = {alias: name for name, each in COMMANDS.items() for alias in each.aliases}
    return COMMANDS[aliases.get(word.lower()) or expand(word, COMMANDS, "command", "help")]


def expand(word: str, names: Iterable[str], kind: str, advice: str) -> str:
    """The name that a word is, or alone begins."""
    matches = [name for name in names if name.startswith(word.lower())]
    if word.lower() in matches:
        return word.lower()
    if not matches or not word:
        raise InputError(f"there is no {kind} {word[:40]!r}; try `{advice}`")
    if len(matches) > 1:
        raise InputError(f"{word!r} may be {' or '.join(sorted(matches))}")
    return matches[0]
