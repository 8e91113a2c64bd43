"""otbn_objdump.py: GNU objdump's listing, in which OTBN's own instructions replace raw words."""

import re
import sys
from argparse import Namespace
from typing import NoReturn

from otbn_isa import binutils
from otbn_isa.built_for import UPSTREAM
from otbn_isa.disassembler import CODE_HEADING, SECTION_START, disassemble, isa_of
from otbn_isa.elf import elf_type
from otbn_isa.isa import Isa
from otbn_isa.upstream.arguments import Parser

_STYLE = ("-M", "numeric,no-aliases")
_INSTRUCTION = re.compile(r"^ *([0-9a-f]+):\t([0-9a-f]{8}) +\t(.*)$", re.MULTILINE)
# Each version of binutils has its own way to show a word that it does not know.
_RAW_WORD = re.compile(
    r"^( *([0-9a-f]+):\t(?:[0-9a-f]{8} +\t)?)(?:\.word\t|\.4byte\t|\.insn\t4, )?0x([0-9a-f]+)$",
    re.MULTILINE,
)

_Texts = dict[tuple[int, int], str]  # By address and word.


def main() -> NoReturn:
    Parser("objdump", "options FILE...").run(_dump)


def _dump(options: Namespace, words: list[str]) -> int:
    files = [word for word in words if elf_type(word)]
    passed = [*_STYLE, *(word for word in words if word not in files)]
    if not files:  # GNU objdump will say what is wrong, or needs none.
        sys.stdout.write(binutils.output_of("objdump", passed))
    for path in files:
        isa = isa_of(path, options.config, objects_default=UPSTREAM)
        sections = SECTION_START.split(binutils.output_of("objdump", [*passed, path]))
        texts = _gnu_texts(path) if len(sections) > 1 else {}
        for section in sections:
            heading = section.partition("\n")[0]
            is_code = heading.startswith(CODE_HEADING)
            sys.stdout.write(
                _translate(isa, section, texts.get(heading, {})) if is_code else section
            )
    return 0


def _gnu_texts(path: str) -> dict[str, _Texts]:
    """GNU's reading of each section. Our assembler marks all words as data, which -D ignores."""
    listing = binutils.output_of("objdump", [*_STYLE, "-D", path])
    return {
        section.partition("\n")[0]: {
            (int(address, 16), int(word, 16)): text
            for address, word, text in _INSTRUCTION.findall(section)
        }
        for section in SECTION_START.split(listing)
    }


def _translate(isa: Isa, section: str, gnu_texts: _Texts) -> str:
    def line(found: re.Match[str]) -> str:
        address, word = int(found[2], 16), int(found[3], 16)
        if not (decoded := isa.decode(word)):
            return found[0]
        text = gnu_texts.get((address, word), "")
        if text.partition("\t")[0] != decoded.instruction.mnemonic:
            text = disassemble(isa, word, lambda distance: f"{address + distance:x}")
        return found[1] + text

    return _RAW_WORD.sub(line, section)
