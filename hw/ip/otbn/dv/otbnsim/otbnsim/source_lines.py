"""Where each instruction came from, by an ELF file's DWARF line tables."""

from collections.abc import Iterator
from itertools import pairwise

from elftools.dwarf.lineprogram import LineProgram
from elftools.elf.elffile import ELFFile


def source_lines(elf: ELFFile, code_size: int) -> dict[int, str]:
    """`file:line` by address. In upstream's files, one row can stand for several words."""
    dwarf = elf.get_dwarf_info(relocate_dwarf_sections=False, follow_links=False)
    tables = (dwarf.line_program_for_CU(unit) for unit in dwarf.iter_CUs())
    rows = (row for table in tables if table is not None for row in _rows(table))
    return {pc: line for start, end, line in rows for pc in range(start, min(end, code_size), 4)}


def _rows(table: LineProgram) -> Iterator[tuple[int, int, str]]:
    first = 0 if table["version"] >= 5 else 1
    directories = [b"", *table["include_directory"][1 - first :]]
    states = filter(None, (entry.state for entry in table.get_entries()))
    for state, following in pairwise(states):
        # The linker leaves the rows of a section that it dropped at address 0, with no length.
        if not state.end_sequence and following.address > state.address:
            file = table["file_entry"][state.file - first]
            path = b"/".join(filter(None, (directories[file.dir_index], file.name)))
            yield state.address, following.address, f"{path.decode(errors='replace')}:{state.line}"
