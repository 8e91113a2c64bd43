"""The text of the lines that a program's line table names, as far as their files can be found."""

import os
from collections.abc import Sequence
from contextlib import suppress

from otbn_isa import InputError
from otbn_isa.asm.source import MAX_SOURCE_BYTES
from otbn_isa.files import read_text


class Sources:
    def __init__(self, directories: Sequence[str]) -> None:
        self._directories = directories
        self._files: dict[str, list[str]] = {}

    @property
    def missing(self) -> list[str]:
        """Of the files that `text` has looked for."""
        return [name for name, lines in self._files.items() if not lines]

    def text(self, place: str | None) -> str | None:
        if place is None:
            return None
        name, number = split_place(place)
        if name not in self._files:
            self._files[name] = self._read(name)
        lines = self._files[name]
        return lines[number - 1].expandtabs().strip() if 0 < number <= len(lines) else None

    def _read(self, name: str) -> list[str]:
        """A file that has moved may have kept any tail of its path."""
        parts = name.split("/")
        tails = ["/".join(parts[first:]) for first in range(len(parts)) if parts[first]]
        moved = (os.path.join(each, tail) for each in self._directories for tail in tails)
        # Reading a pipe or a terminal again would block.
        for path in filter(os.path.isfile, (*moved, name)):
            with suppress(InputError):
                return read_text(path, MAX_SOURCE_BYTES).split("\n")
        return []


def split_place(place: str) -> tuple[str, int]:
    name, _, number = place.rpartition(":")
    return name, int(number)
