"""The addresses of a program's source lines, and the locations that users name."""

import os
import re
from collections import defaultdict

from otbn_isa import InputError
from otbn_pqc.debug.expressions import evaluate
from otbn_pqc.sources import Line, split_place
from otbnsim import Program, Simulator

_LINE = re.compile(r"(?:(.+):\s*)?(\d{1,9})")


class Lines:
    def __init__(self, program: Program) -> None:
        self._program = program
        # By file and line, where each copy of its code starts. A macro's lines have several.
        self.starts = defaultdict[str, dict[int, list[int]]](dict)
        for pc in range(0, len(program.code), 4):
            if (line := self.line_at(pc)) and line != self.line_at(pc - 4):
                self.starts[line.file].setdefault(line.number, []).append(pc)

    def line_at(self, pc: int) -> Line | None:
        place = self._program.source_line(pc)
        return split_place(place) if place else None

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
