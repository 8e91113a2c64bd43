"""How an instruction is written: one template both reads and prints it.

A template is literal text with `<operand>` fields and `[optional]` parts. Its head, up to the first
blank, is the mnemonic with its suffixes.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from itertools import product

from otbn_isa.encoding import Operand

NAME = r"[A-Za-z_$][\w$]*"
_REGISTER = rf"[xw]\[[^\]]*\]|{NAME}"
_EXPRESSION = r"[^,\s][^,]*?"
_FIELD = re.compile(r"<(\w+)>")
_OPTIONAL = re.compile(r"\[([^\]]*)\]")
_PUNCTUATION = {"[": "(?:", "]": ")?"}


def mnemonic_of(template: str) -> str:
    return re.split(r"\.?[<\[]| ", template)[0]


def operands_of(template: str) -> list[str]:
    return _FIELD.findall(template)


class Syntax:
    def __init__(self, template: str, operands: Mapping[str, Operand]) -> None:
        self.template = template
        self._head, _, self._tail = template.partition(" ")
        self.mnemonic = mnemonic_of(template)
        self.operands = {name: operands[name] for name in operands_of(template)}
        self.suffixes = operands_of(self._head)

    @property
    def usage(self) -> str:
        """The template as the reference and error messages show it."""

        def text(field: re.Match[str]) -> str:
            choices = self.operands[field[1]].choices
            return f"[{'|'.join(choices[1:])}]" if "" in choices else field[1]

        return re.sub(r"\[ \[(\w+)\]\]", r" [\1]", _FIELD.sub(text, self.template))

    def heads(self) -> Iterator[tuple[str, dict[str, int]]]:
        """Each lower-case spelling of the mnemonic, with the operands that its suffixes set."""
        parts = _OPTIONAL.split(self._head)  # The odd ones are optional.
        ways = ([part, ""] if index % 2 else [part] for index, part in enumerate(parts))
        for head in map("".join, product(*ways)):
            names = _FIELD.findall(head)
            for picks in product(*(range(len(self.operands[name].choices)) for name in names)):
                values = dict(zip(names, picks, strict=True))
                yield self._fill(head, values, lambda _, value: str(value)).lower(), values

    def match(self, text: str) -> dict[str, str] | None:
        """Split what follows the mnemonic into operands, leaving out those that are absent."""
        found = self._pattern.fullmatch(text)
        return None if found is None else {k: v for k, v in found.groupdict().items() if v}

    def format(self, values: Mapping[str, int], show: Callable[[Operand, int], str]) -> str:
        def unless_zero(part: re.Match[str]) -> str:
            return part[1] if any(values[name] for name in _FIELD.findall(part[1])) else ""

        head = self._fill(_OPTIONAL.sub(r"\1", self._head), values, show)
        tail = self._fill(_OPTIONAL.sub(unless_zero, self._tail), values, show)
        return f"{head:15} {tail}".rstrip()

    def _fill(
        self, template: str, values: Mapping[str, int], show: Callable[[Operand, int], str]
    ) -> str:
        def text(field: re.Match[str]) -> str:
            operand, value = self.operands[field[1]], values[field[1]]
            return operand.choices[value] if operand.choices else show(operand, value)

        return _FIELD.sub(text, template)

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        tokens = re.findall(r"<\w+>|\S", self._tail)
        return re.compile("".join(map(self._token_pattern, tokens)), re.IGNORECASE | re.ASCII)

    def _token_pattern(self, token: str) -> str:
        if token in _PUNCTUATION:
            return _PUNCTUATION[token]
        if len(token) == 1:
            return rf" ?{re.escape(token)}"
        operand = self.operands[token[1:-1]]
        if operand.choices:
            return rf" ?(?P<{operand.name}>{'|'.join(map(re.escape, operand.choices))})"
        # The atomic group keeps `data` from being read as `dat` and the marker `a`.
        value = f"(?>{_REGISTER})" if operand.is_register else _EXPRESSION
        return rf" ?(?P<{operand.name}>{value})"
