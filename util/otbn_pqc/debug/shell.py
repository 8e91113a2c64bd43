"""Carries out lines of commands, wherever they come from."""

import re
from collections.abc import Iterable

import click

from otbn_isa import InputError
from otbn_isa.command_line import EXIT_BAD_INPUT, EXIT_FAILED
from otbn_pqc.debug.commands.data import AssertionFailedError
from otbn_pqc.debug.lanes import Format, parse_format
from otbn_pqc.debug.session import Session
from otbn_pqc.debug.table import Call, Context, find_command

_LINE = re.compile(r"(\w+|\S+) ?(?:/(\w*))? ?(.*)")
_COMMENT = re.compile(r"(?:^|\s)#.*")


class Shell:
    def __init__(self, session: Session) -> None:
        self.context = Context(session)
        self._status = 0

    @property
    def status(self) -> int:
        """For a script: the worst of a bad command, a failed assertion and a fault."""
        return max(self._status, EXIT_FAILED if self.context.session.fault else 0)

    def run_script(self, name: str, lines: Iterable[str], *, keeps_going: bool) -> None:
        for number, line in enumerate(lines, 1):
            if not self.execute(line, f"otbn: {name}:{number}: ") and not keeps_going:
                return

    def execute(self, line: str, origin: str = "") -> bool:
        """Returns whether the command was good. `quit` raises EOFError."""
        try:
            for text in self._dispatch(" ".join(_COMMENT.sub("", line).split())):
                click.echo(text.encode(errors="replace").decode())
        except (InputError, AssertionFailedError) as error:
            click.echo(f"{origin}{error}", err=True)
            bad = isinstance(error, InputError)
            self._status = max(self._status, EXIT_BAD_INPUT if bad else EXIT_FAILED)
            self.context.repeat = ""
            return not bad
        return True

    def _dispatch(self, line: str) -> Iterable[str]:
        if not (found := _LINE.fullmatch(line)):
            return []
        word, letters, argument = found.groups()
        command = find_command(word)
        _, _, parameters = command.usage.partition(" ")
        if letters is not None and "/FORMAT" not in command.usage:  # Perhaps a path, then.
            letters, argument = None, line.removeprefix(word).strip()
        if (argument and not parameters) or (not argument and parameters[:1].isupper()):
            raise InputError(f"usage: {command.usage}")
        form = Format() if letters is None else parse_format(letters)
        if form.style == "i" and word.lower() != "x":
            raise InputError("only `x` shows instructions")
        self.context.repeat = line if command.repeats else ""
        return command.action(Call(self.context, argument, form))
