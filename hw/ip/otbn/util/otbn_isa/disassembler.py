"""Prints machine words as assembly, alone or inside the listing of GNU objdump."""

import re
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

from otbn_isa import binutils
from otbn_isa.built_for import extends, file_config, refuse_mismatch
from otbn_isa.config import get_config
from otbn_isa.elf import parse_elf, read_elf
from otbn_isa.encoding import Operand
from otbn_isa.errors import InputError
from otbn_isa.files import StrPath
from otbn_isa.isa import Isa, get_isa

_SECTION_START = re.compile(r"(?=^Disassembly of section )", re.MULTILINE)
_LABEL = re.compile(r"^([0-9a-f]{8}) (<.+>):$", re.MULTILINE)
_WORD = re.compile(r"^( *([0-9a-f]+):\t([0-9a-f]{8})) +\t.*$", re.MULTILINE)


def disassemble(isa: Isa, word: int, show_target: Callable[[int], str] = ".{:+}".format) -> str:
    """One word as text. By default, the text assembles to an equivalent word."""

    def show(operand: Operand, value: int) -> str:
        if operand.type in isa.special_registers:
            register = isa.special_register(operand.type, value)
            return register.name if register else hex(value)
        if operand.pc_relative:
            return show_target(value)
        return hex(value) if operand.relocation == "hi" else operand.show(value)

    if decoded := isa.decode(word):
        return decoded.instruction.syntax.format(decoded.operands, show)
    return f"{'.word':15} {word:#010x}"


def objdump(path: StrPath, config: str | None = None, options: Sequence[str] = ()) -> str:
    """GNU objdump's output for `options` (by default `-d`), with OTBN's instructions."""
    with parse_elf(read_elf(path), path) as elf:
        built = file_config(elf, path)
        isa = get_isa(get_config(config) if config else built)
        if not extends(built, isa.config):  # A smaller machine's view shows what it lacks.
            refuse_mismatch(elf, path, isa.config)
    with tempfile.TemporaryDirectory() as directory:
        output = Path(directory, "out")
        succeeded, messages = binutils.run("objdump", [*(options or ["-d"]), "--", path], output)
        if not succeeded:
            problem = messages.partition("\n")[0].removeprefix(f"{binutils.find('objdump')}: ")
            if problem.startswith("Usage:"):
                problem = "no option says what to show; add one such as -d"
            raise InputError(problem)
        listing = output.read_text("utf-8", errors="replace")
    return "".join(_translate(isa, section) for section in _SECTION_START.split(listing))


def _translate(isa: Isa, section: str) -> str:
    if not section.startswith("Disassembly of section .text"):
        return section
    labels = {int(address, 16): name for address, name in _LABEL.findall(section)}

    def line(found: re.Match[str]) -> str:
        def show_target(distance: int) -> str:
            address = int(found[2], 16) + distance
            return f"{address:#x} {labels.get(address, '')}"

        return f"{found[1]}  {disassemble(isa, int(found[3], 16), show_target)}"

    return _WORD.sub(line, section)
