"""OTBN's instruction set, and the assembler, linker and disassembler that are driven by it."""

from otbn_isa.asm.assembler import assemble
from otbn_isa.disassembler import objdump
from otbn_isa.errors import InputError
from otbn_isa.linker import link

__all__ = ["InputError", "assemble", "link", "objdump"]
