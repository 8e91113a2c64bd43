"""Links objects into an app with GNU ld, in upstream's memory layout."""

import os
import re
import tempfile
from collections.abc import Sequence
from pathlib import Path

from otbn_isa import binutils
from otbn_isa.config import Config, get_config
from otbn_isa.declassify import read_declassifications
from otbn_isa.elf import parse_elf, read_elf
from otbn_isa.errors import InputError
from otbn_isa.files import StrPath, refuse_overwrite, write_whole

# Code and data both run at address 0; only their load addresses tell them apart.
_SCRIPT = """
PHDRS {{
  imem PT_LOAD AT({config.imem_window}) FLAGS(5);
  dmem PT_LOAD AT({config.dmem_window}) FLAGS(6);
}}

SECTIONS {{
  .text 0 : AT({config.imem_window}) {{
    _imem_start = .;
    KEEP(*(.text.start*))
    *(.text*)
    KEEP(*(.text))  /* Places nothing more, but a plain .text may be the entry point. */
    . = ALIGN(4);
    _imem_end = .;
  }} : imem

  .data 0 : AT({config.dmem_window}) ALIGN(32) {{
    _dmem_data_start = .;
    *(.data* .rodata*)
    . = ALIGN(4);
    _dmem_data_end = .;
  }} : dmem

  .bss ALIGN(32) (NOLOAD) : AT({config.dmem_window} + ADDR(.bss)) {{
    _dmem_bss_start = .;
    *(.bss* COMMON)
    . = ALIGN(4);
    _dmem_bss_end = .;
  }} : dmem
  _dmem_bss_offset = ABSOLUTE(_dmem_bss_start - _dmem_data_start);

  .scratchpad {config.scratchpad_start} (NOLOAD) : {{
    _dmem_scratchpad_start = .;
    *(.scratch*)
    _dmem_scratchpad_end = .;
  }} : NONE
}}
"""
_SECTIONS = (".text", ".data", ".bss", ".scratchpad")
_PLAINER = (
    (r": in function .*:\n", ":"),
    (r":\(\.[^)]*\+0x\w+\)", ""),
    (r"(^|(?<=; ))[^:\n]+:(?=[^:\n]+:\d+:)", ""),
    (r"(^|(?<=; ))(\./)+", ""),
    (r"relocation truncated to fit: R_RISCV_\w+ against (symbol )?(`.*?').*", r"cannot reach \2"),
)


def link(
    objects: Sequence[StrPath],
    output: StrPath,
    config: str | None = None,
    *,
    gc_sections: bool = False,
    script: StrPath | None = None,
) -> None:
    """Link `objects` into the ELF file `output`.

    With `gc_sections`, a section is dropped unless it is `.text.start` or plain `.text`, defines
    a global symbol that is not hidden, or is referred to by one that stays. A `script`
    replaces the built-in one, and with it the checks that the program fits.
    """
    machine = get_config(config)
    refuse_overwrite(output, [*objects, *([script] if script else [])])
    for path in objects:
        with parse_elf(read_elf(path), path) as elf:
            if elf["e_type"] != "ET_REL":
                raise InputError(f"{path}: already linked, so not an object file")
    with tempfile.TemporaryDirectory() as directory:
        linked, built_in = Path(directory, "app.elf"), Path(directory, "otbn.ld")
        built_in.write_text(_SCRIPT.format(config=machine))
        options = ["-m", "elf32lriscv", "--no-check-sections", "--no-relax", "--nmagic", "-e", "0"]
        if gc_sections:
            options += ["--gc-sections", "--gc-keep-exported"]
        # The dot keeps ld from taking a name for an option.
        inputs = [os.path.join(".", path) for path in objects]
        arguments: list[StrPath] = [*options, "-T", script or built_in, "-o", linked, *inputs]
        succeeded, messages = binutils.run("ld", arguments, Path(directory, "out"))
        if not succeeded:
            raise InputError(_first_error(messages))
        image = linked.read_bytes()
    if not script:
        _check_layout(image, machine)
    with parse_elf(image, "the linked program") as elf:
        read_declassifications(elf)  # Only now can a symbol be seen to lack a size.
    write_whole(output, image)


def _first_error(messages: str) -> str:
    """ld's first complaint, with each place as a source line if it has one, else as an object."""
    text = messages.replace(f"{binutils.find('ld')}: ", "")
    for pattern, replacement in _PLAINER:
        text = re.sub(pattern, replacement, text, flags=re.MULTILINE)
    return next((line for line in text.splitlines() if "warning: " not in line), "ld failed")


def _check_layout(image: bytes, config: Config) -> None:
    ends = dict.fromkeys(_SECTIONS, 0)
    with parse_elf(image, "the linked program") as elf:
        for section in elf.iter_sections():
            if section.name in ends:
                ends[section.name] = section["sh_addr"] + section["sh_size"]
            elif section["sh_flags"] & 2 and section["sh_size"]:  # SHF_ALLOC
                known = ", ".join(_SECTIONS)
                raise InputError(f"section {section.name} is in no memory; use one of {known}")
    scratchpad = ends[".scratchpad"] - config.scratchpad_start
    for what, needed, memory, size in (
        ("code", ends[".text"], "IMEM", config.imem_size),
        ("data", max(ends[".data"], ends[".bss"]), "host-visible DMEM", config.scratchpad_start),
        ("scratch data", scratchpad, "scratchpad", config.scratchpad_size),
    ):
        if needed > size:
            raise InputError(
                f"the program is too big: {needed:,} bytes of {what}, "
                f"but {config.name} has {size:,} bytes of {memory}"
            )
