"""The records that `.group` leaves in an ELF file, for profiles.

A record is two words (the address and the size of a stretch of code) and a NUL-terminated name.
"""

import re
import struct
from typing import NamedTuple

from elftools.elf.elffile import ELFFile

SECTION = ".otbn.groups"
DIRECTIVES = (".group", ".pushgroup", ".popgroup")
UNGROUPED = "other"

_RECORD = re.compile(rb"(.{8})([^\0]*)\0", re.DOTALL)


class Stretch(NamedTuple):
    address: int
    size: int
    group: str


def read_stretches(elf: ELFFile) -> list[Stretch]:
    """The records of a linked app."""
    section = elf.get_section_by_name(SECTION)
    return [
        Stretch._make((*struct.unpack("<II", words), name.decode(errors="replace")))
        for words, name in (_RECORD.findall(section.data()) if section else ())
    ]
