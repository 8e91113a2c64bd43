"""A program's source files, and the addresses of their lines."""

import os
import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from otbn_isa import InputError
from otbn_isa.asm.source import MAX_SOURCE_BYTES
from otbn_isa.files import read_text
from otbn_pqc.debug.expressions import evaluate
from otbnsim import Program, Simulator

_LINE = re.compile(r"(?:(.+):\s*)?(\d{1,9})")


class Line(NamedTuple):
    file: str
    number: int


class Sources:
    def __init__(self, program: Program, directories: Sequence[Path]) -> None:
        self._program, self._directories = program, directories
        self._texts: dict[str, list[str]] = {}
        # By file and line, where each copy of its code starts. A macro's lines have several.
        self.starts = defaultdict[str, dict[int, list[int]]](dict)
        for pc in range(0, len(program.code), 4):
            if (line := self.line_at(pc)) and line != self.line_at(pc - 4):
                self.starts[line.file].setdefault(line.number, []).append(pc)

    def line_at(self, pc: int) -> Line | None:
        file, _, number = (self._program.source_line(pc) or "").rpartition(":")
        return Line(file, int(number)) if file else None

    def text(self, file: str) -> list[str]:
        """No lines if the file cannot be found."""
        if file not in self._texts:
            self._texts[file] = self._read(file)
        return self._texts[file]

    def named_line(self, text: str, pc: int) -> Line | None:
        """For `FILE:LINE`, or `LINE` in the file of `pc`. None if the text is neither."""
        if not (found := _LINE.fullmatch(text)):
            return None
        if found[1]:
            return Line(self._file_named(found[1]), int(found[2]))
        if here := self.line_at(pc):
            return Line(here.file, int(found[2]))
        raise InputError(f"this code has no source lines; for an address, write *{text}")

    def locate(self, simulator: Simulator, text: str) -> list[int]:
        """The addresses of a label, an expression or a line, or of the next line with code."""
        if line := self.named_line(text, simulator.pc):
            starts = self.starts[line.file]
            if not (later := [number for number in starts if number >= line.number]):
                raise InputError(f"{line.file} has no code at or after line {line.number}")
            return starts[min(later)]
        if self._program.memory(text) == "DMEM":
            raise InputError(f"{text!r} is in DMEM, not in IMEM")
        address = evaluate(simulator, text.removeprefix("*"))
        if address % 4 or not 0 <= address < len(self._program.code):
            raise InputError(f"there is no instruction at {address:#x}")
        return [address]

    def _file_named(self, name: str) -> str:
        ending, whole = f"/{os.path.normpath(name)}", os.path.abspath(name)
        files = [file for file in self.starts if os.path.abspath(file) == whole]
        files = files or [file for file in self.starts if f"/{file}".endswith(ending)]
        if not files:
            raise InputError(f"no code comes from {name}; `info sources` lists the files")
        if len(files) > 1:
            raise InputError(f"{name} may be {' or '.join(files)}")
        return files[0]

    def _read(self, file: str) -> list[str]:
        for name in (file, os.path.basename(file)):
            for path in filter(os.path.isfile, (each / name for each in self._directories)):
                with suppress(InputError):
                    text = read_text(path, MAX_SOURCE_BYTES)
                    return text.expandtabs().removesuffix("\n").split("\n")
        return []
