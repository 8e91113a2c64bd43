"""Expands macros, repeats and conditionals into a flat list of statements.

GNU as does the work, so that the directives mean exactly what they mean there. It is given the
program with each instruction replaced by a `.print` of its text, and what it prints is the result.
"""

import re
from collections.abc import Iterable, Iterator, Sequence

from otbn_isa.asm import operands, pseudo
from otbn_isa.asm.gas import Gas
from otbn_isa.asm.source import MAX_STATEMENTS, TOO_MANY_STATEMENTS, Origin, Statement, Warn
from otbn_isa.errors import InputError

_OPENS_BLOCK = {".macro": ".endm", ".irp": ".endr", ".irpc": ".endr", ".rept": ".endr"}
_CONSUMED = re.compile(
    r"\.(macro|endm|exitm|purgem|irpc?|rept|endr|if\w*|else(if)?|endif|end|err(or)?|warning|print)\b"
)
_ESCAPE = re.compile(r'\\(\(\)|[@+]|\w+|.)|"')
_PRINTED = re.compile(r"@(\d+|call \d+|return) ?(.*)\n")

# Ends a parameter's name in printed text. GNU as would take the dot of `\a.0` as part of it.
_NAME_END = "`"

# Stands for a size that is not known yet. GNU as learns its value last, and so refuses an `.if`
# that depends on it, where a guess would give a wrong answer silently.
_UNKNOWN_SIZE = ".Lotbn.unknown"


def expand(statements: Sequence[Statement], gas: Gas, warn: Warn) -> list[Statement]:
    if not statements:
        return []
    last_line = Statement(f".set {_UNKNOWN_SIZE}, 4", statements[-1].origin)
    outcome = gas.run([*_printing_program(statements), last_line])
    outcome.check()
    for message in outcome.messages:
        warn(message.origin or statements[0].origin, message.text)
    with outcome.printed.open(encoding="utf-8", errors="surrogateescape") as printed:
        return _read_back(printed, statements)


def _printing_program(statements: Sequence[Statement]) -> Iterator[Statement]:
    macros = {_macro_name(s) for s in statements if s.split()[0].lower() == ".macro"}
    computed_macro_names = any("\\" in name for name in macros)
    blocks: list[tuple[Statement, set[str]]] = []
    for index, statement in enumerate(statements):
        text, origin = statement
        head, rest = statement.split()
        head = head if "\\" in head else head.lower()
        parameters = {name for _, names in blocks for name in names}
        show = f'.print "@{index} {_quote(text, parameters) if "\\" in text else ""}"'
        if statement.is_label:
            line = f"{text} {show}"
        elif head == ".altmacro":
            raise origin.error(".altmacro is not supported; w[expression] computes a register")
        elif _CONSUMED.match(head):
            _track_blocks(blocks, statement)
            line = text
            if head == ".macro":
                yield Statement(f'.set "macro {_macro_name(statement)}", 1', origin)
            elif head == ".end":
                line = f".set {_UNKNOWN_SIZE}, 4; .end"
        else:
            if not head.startswith("."):
                line = show if head == "endloop" else f"{show}; .space {_size(head, rest)}"
            elif operands.names_register_first(statement):
                line = show
            else:
                line = f"{show}; {text}"
            if head in macros or computed_macro_names or "\\" in head:
                call = f'.print "@call {index}"; {text}; .print "@return"'
                line = f'.ifdef "macro {head}"; {call}; .else; {line}; .endif'
        yield Statement(line, origin)
    if blocks:
        opener = blocks[-1][0]
        head = opener.split()[0].lower()
        raise opener.origin.error(f"{head} without {_OPENS_BLOCK[head]}")


def _macro_name(definition: Statement) -> str:
    name = re.split("[ ,]", definition.split()[1])[0]
    return name if "\\" in name else name.lower()


def _track_blocks(blocks: list[tuple[Statement, set[str]]], statement: Statement) -> None:
    head, rest = statement.split()
    head, words = head.lower(), re.findall(r"\w+", rest)
    if head in _OPENS_BLOCK:
        blocks.append((statement, set({".macro": words[1:], ".rept": []}.get(head, words[:1]))))
    elif head in _OPENS_BLOCK.values():
        opener = blocks.pop()[0].split()[0].lower() if blocks else ""
        if _OPENS_BLOCK.get(opener) != head:
            raise statement.origin.error(f"{head} does not close the innermost block")


def _quote(text: str, parameters: set[str]) -> str:
    """Escape text for `.print`, except for what macro expansion is to replace."""

    def escape(found: re.Match[str]) -> str:
        if found[1] == "()":
            return _NAME_END
        if found[1] in parameters or found[1] in ("@", "+"):
            return found[0] + _NAME_END
        return found[0].replace("\\", r"\134").replace('"', r"\042")

    return _ESCAPE.sub(escape, text)


def _size(head: str, rest: str) -> int | str:
    if head == "li":
        value = operands.literal(rest.partition(",")[2].strip())
        return _UNKNOWN_SIZE if value is None else 4 * pseudo.li_words(value)
    return _UNKNOWN_SIZE if "\\" in head else 8 if head == "la" else 4


def _read_back(printed: Iterable[str], statements: Sequence[Statement]) -> list[Statement]:
    expanded: list[Statement] = []
    caller: Origin | None = None
    for found in filter(None, map(_PRINTED.fullmatch, printed)):
        if found[1] == "return":
            caller = caller and caller.caller
            continue
        text, origin = statements[int(found[1].removeprefix("call "))]
        origin = origin._replace(caller=caller)
        if found[1].startswith("call"):
            caller = origin
        elif len(expanded) >= MAX_STATEMENTS:
            raise InputError(TOO_MANY_STATEMENTS)
        elif text := (found[2].replace(_NAME_END, "") or text).strip():
            expanded.append(Statement(text, origin))
    return expanded
