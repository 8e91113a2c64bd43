"""Which configuration an object or app was built for, and which others can run it.

The record is a section that is not loaded, and holds the configuration's name and a NUL.
"""

import struct
from collections.abc import Collection, Iterable

from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile
from elftools.elf.sections import SymbolTableSection

from otbn_isa.config import Config, all_configs, extended, get_config
from otbn_isa.elf import parse_elf, read_elf
from otbn_isa.errors import InputError, located
from otbn_isa.files import StrPath
from otbn_isa.isa import Isa, get_isa

SECTION = ".otbn.config"
UPSTREAM = "opentitan"  # The machine of the files that upstream's tools make.

_PAGE_BYTES = 0x1000


class MismatchError(InputError):
    """The code would mean something else on the machine, or nothing."""


def recorded_config(elf: ELFFile, path: StrPath) -> Config | None:
    if (section := elf.get_section_by_name(SECTION)) is None:
        return None
    # Another linker than ours leaves a name for each object.
    names = section.data().decode(errors="replace").rstrip("\0").split("\0")
    if unknown := {name.partition("+")[0] for name in names} - all_configs().keys():
        raise InputError(
            f"{path}: built for the configuration {min(unknown)[:80]!r}, "
            f"which is none of {', '.join(all_configs())}"
        )
    with located(str(path)):
        return richest(map(get_config, names))


def richest(configs: Iterable[Config]) -> Config | None:
    return max(configs, key=lambda config: len(config.extensions), default=None)


def file_config(elf: ELFFile, path: StrPath) -> Config:
    """The recorded configuration, or else the default of the tools that made the file."""
    return recorded_config(elf, path) or get_config(UPSTREAM if _is_upstreams(elf) else None)


def extended_for(path: StrPath, config: str | None, extensions: Collection[str]) -> str | None:
    """The named configuration, or else the file's, with these extensions."""
    if extensions and not config:
        with parse_elf(read_elf(path), path) as elf:
            config = file_config(elf, path).name
    return config and extended(config, extensions)


def refuse_mismatch(
    elf: ELFFile, path: StrPath, machine: Config, dropped: Collection[str] = ()
) -> None:
    """Check that `machine` can run the file's code, less the sections named in `dropped`."""
    built, recorded = file_config(elf, path), recorded_config(elf, path)
    if extends(machine, built):
        return
    there, here = get_isa(built), get_isa(machine)
    refusal = f"{path}: built for {built.name}, so it cannot run on {machine.name}"
    if _are_dialects(there, here):
        if recorded:
            raise MismatchError(refusal)
        if not _is_linked_for(elf, built):  # Then `built` is no more than a default.
            return
    elif not recorded:
        return
    for word in _code_words(elf, dropped):
        if (meant := _meaning(there, word)) and meant != _meaning(here, word):
            raise MismatchError(f"{refusal}: it uses {meant[1]}")


def extends(machine: Config, other: Config) -> bool:
    return set(other.extensions) <= set(machine.extensions)


def _are_dialects(first: Isa, second: Isa) -> bool:
    """Whether a name stands for one CSR or WSR in the first, and for another in the second."""
    return any(
        second.special_registers[kind].get(name, register).number != register.number
        for kind, registers in first.special_registers.items()
        for name, register in registers.items()
    )


def _is_upstreams(elf: ELFFile) -> bool:
    """Only upstream's linker aligns segments to pages, and only ours marks the scratchpad."""
    table = elf.get_section_by_name(".symtab")
    if isinstance(table, SymbolTableSection) and table.get_symbol_by_name("_dmem_scratchpad_start"):
        return False
    paged = any(segment["p_align"] >= _PAGE_BYTES for segment in elf.iter_segments("PT_LOAD"))
    return paged and _is_linked_for(elf, get_config(UPSTREAM))


def _is_linked_for(elf: ELFFile, config: Config) -> bool:
    return any(segment["p_paddr"] == config.imem_window for segment in elf.iter_segments("PT_LOAD"))


def _code_words(elf: ELFFile, dropped: Collection[str]) -> dict[int, None]:
    """Each word once, in order."""
    return {
        word: None
        for section in elf.iter_sections("SHT_PROGBITS")
        if section["sh_flags"] & SH_FLAGS.SHF_EXECINSTR and section.name not in dropped
        for (word,) in struct.iter_unpack("<I", section.data()[: section["sh_size"] & ~3])
    }


def _meaning(isa: Isa, word: int) -> tuple[str, str] | None:
    """The extension and name of the word's instruction or, if it accesses one, its CSR or WSR."""
    if not (decoded := isa.decode(word)):
        return None
    for name, operand in decoded.instruction.syntax.operands.items():
        if operand.type in isa.special_registers:
            register = isa.special_register(operand.type, decoded.operands[name])
            return register and (register.extension, register.name)
    return decoded.instruction.extension, decoded.instruction.mnemonic
