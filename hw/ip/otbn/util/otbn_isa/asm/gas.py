"""Runs GNU as on generated text, and traces its messages back to the user's lines."""

import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from otbn_isa import binutils
from otbn_isa.asm.source import Origin, Statement
from otbn_isa.errors import InputError
from otbn_isa.files import StrPath

_OPTIONS = ("-march=rv32i_zicsr", "-mabi=ilp32", "-mno-relax", "-mno-arch-attr")
_MESSAGE = re.compile(r".*?(?::(\d+))?: +(Error|Fatal error|Warning|Info): (.*)")

_PLAINER = {
    "here is the start of the unterminated conditional": ".if without .endif",
    'non-constant expression in ".if" statement': "the condition is not known at this line",
    "bad or irreducible absolute expression": "the value is not known at this line",
    "missing operand; zero assumed": "the expression lacks an operand",
    "found '": "the expression lacks a closing bracket",  # What it found is a line's end.
}
_FOLLOWED_BY_A_BETTER_ONE = "end of file inside conditional"


class Message(NamedTuple):
    is_error: bool
    text: str
    origin: Origin | None

    def as_error(self) -> InputError:
        return self.origin.error(self.text) if self.origin else InputError(self.text)


class Outcome(NamedTuple):
    object_file: Path
    printed: Path
    messages: list[Message]

    def check(self) -> None:
        for message in self.messages:
            if message.is_error:
                raise message.as_error()


class Gas:
    """Each run replaces the files of the one before."""

    def __init__(
        self, directory: Path, include_dirs: Sequence[StrPath], symbols: Mapping[str, int]
    ) -> None:
        self._directory = directory
        self._options = [
            *_OPTIONS,
            f"--debug-prefix-map={Path.cwd()}=.",  # Keeps builds reproducible.
            *(f"-I{path}" for path in include_dirs),
            *(f"--defsym={name}={value}" for name, value in symbols.items()),
        ]

    def run(self, lines: Sequence[Statement], *options: str) -> Outcome:
        source, output, printed = (self._directory / name for name in ("in.s", "out.o", "printed"))
        text = "".join(f"{line.text}\n" for line in lines)
        source.write_text(text, "utf-8", errors="surrogateescape")
        arguments: list[StrPath] = [*self._options, *options, "-o", output, source]
        succeeded, log = binutils.run("as", arguments, printed)
        messages = _parse_messages(log.splitlines(), lines)
        if not succeeded and not any(message.is_error for message in messages):
            problem = " ".join(log.replace(f"{binutils.find('as')}: ", "").split())
            raise InputError(f"GNU as failed: {problem[:200]}")
        return Outcome(output, printed, messages)


def _parse_messages(log: Iterable[str], lines: Sequence[Statement]) -> list[Message]:
    messages: list[Message] = []
    for found in filter(None, map(_MESSAGE.fullmatch, log)):
        number, severity, text = found.groups()
        origin = lines[min(int(number), len(lines)) - 1].origin if number else None
        if severity == "Info":
            if messages and origin and (inner := messages[-1].origin):
                messages[-1] = messages[-1]._replace(origin=_called_from(inner, origin))
        elif messages and messages[-1].is_error:
            break  # The first error is the only one that is shown.
        elif text != _FOLLOWED_BY_A_BETTER_ONE:
            messages.append(Message(severity != "Warning", _PLAINER.get(text, text), origin))
    return messages


def _called_from(inner: Origin, outermost: Origin) -> Origin:
    if inner.caller:
        return inner._replace(caller=_called_from(inner.caller, outermost))
    return inner if inner == outermost else inner._replace(caller=outermost)
