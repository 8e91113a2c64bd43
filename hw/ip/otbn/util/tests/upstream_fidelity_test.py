"""Programs in upstream's style get the words and layout that plain GNU as and ld give them."""

import io
import re
import subprocess
from pathlib import Path

import pytest
from elftools.elf.elffile import ELFFile

from otbn_isa import InputError, binutils
from otbn_isa.build import build as build_app

SCRIPT = """
MEMORY {
  code : ORIGIN = 0, LENGTH = 16K
  visible : ORIGIN = 0, LENGTH = 16K
  hidden : ORIGIN = 16K, LENGTH = 16K
}
SECTIONS {
  .text 0 : { KEEP(*(.text.start*)) *(.text*) . = ALIGN(4); _imem_end = .; } >code
  .data 0 : { *(.data*) . = ALIGN(4); _dmem_data_end = .; } >visible
  .bss : ALIGN(32) { _dmem_bss_start = .; *(.bss*) . = ALIGN(4); _dmem_bss_end = .; } >visible
  .scratchpad 16K (NOLOAD) : { *(.scratch*) } >hidden
}
"""
START = ".section .text.start | "
PROGRAMS = {
    "branch to another section": [f"{START}beq x2, x3, f | bne x2, x0, f | ecall | .text | f: ret"],
    "branch to another object": [f"{START}beq x2, x3, f | ecall", ".globl f | nop | f: ret"],
    "branch to a weak or global label": [
        f"{START}.weak f | .globl g | beq x2, x3, f | beq x2, x3, g | jal x1, f | f: nop | g: ret",
        ".globl f | f: ret",
    ],
    "branch at the edge of its reach": [
        f"{START}1: beq x2, x3, 2f | .zero 4088 | 2: nop | bne x2, x3, 1b | bne x4, x5, 1b"
    ],
    "branch that pushes another out of reach": [
        f"{START}a: beq x2, x3, b | beq x2, x3, c | .zero 4084 | b: .zero 64 | c: addi x2, x0, 1"
    ],
    "branch to a number or distance": [
        f"{START}beq x2, x3, 16 | bne x2, x3, .+8 | bne x2, x3, .+5000 | .zero 5000 | jal x0, 8"
    ],
    "length of code with a branch": [
        f"{START}f: beq x2, x3, g | .equ N, .-f | .size f, .-f | ret | .data | .word N",
        ".globl g | g: ret",
    ],
    "alignment in code": [
        f"{START}nop | .balign 16 | f: jal x1, g",
        "nop | .balign 32 | .globl g | g: ret | .section .text.h | .balign 8 | .globl h | h: ret",
    ],
    "weak default": [
        f"{START}la x2, n | la x3, m+4 | .data | .word 1 | .globl n | .balign 32 | n: .word 2",
        ".globl f | f: la x2, n | .data | .weak n, m | n: .zero 8 | .balign 32 | m: .word n",
    ],
    "data of all kinds": [
        f"{START}la x2, s | .data | d: .dword 0x0123456789abcdef | .quad -1 | .word d, s, 010",
        ".globl s, b | .section .bss | b: .zero 5 | .section .scratchpad | .balign 32 | s: .zero 9",
        ".globl c, t | .bss | .balign 256 | c: .zero 4 | .section .scratchpad | t: .word 0",
    ],
    "unused sections": [
        f"{START}jal x1, f | .section .text.g | nop | .section .text.f | f: ret | .data | .byte 1",
        "unused: nop | .data | .word 2 | .section .scratchpad | .zero 32",
        f".globl h, s | h: ret | {START}nop | .section .scratchpad | s: .zero 4",
    ],
    "symbols named like registers and keywords": [
        (
            f"{START}la x2, x1 | la x3, s0 | la x4, w0 | la x5, mod | lw x2, %lo(zero)(x0) | "
            "jal x1, loop | beq x0, x0, endloop | loop: ret: endloop: li: a.$c: jal x0, fp | fp: | "
            ".data | x1: s0: .word zero | w0: mod: zero: OTBN_SCRATCHPAD_BYTES: .word w0, t0 | "
            ".equ alias, s0 | .word alias"
        ),
        ".data | .globl t0 | t0: .word 1",
    ],
    "second names of addresses that look like registers": [
        (
            f"{START}.equ w1, buffer | .set x5, buffer | .equ key, s1 | la x5, w1 | "
            "la x3, x5+4 | la x4, key | .data | .word 0 | buffer: .word w1"
        ),
        ".data | .globl s1 | s1: .word 1",
    ],
    "constants": [
        (
            f"{START}.equ K, 4 | .set a0, 3 | addi a1, sp, K+1 | slli x2, x2, (K<<2) | la x2, K | "
            "addi x2, x2, a0 | .set K, 0x12345fff | lui x2, %hi(K) | addi x2, x2, %lo(K) | "
            "la x3, K | la x4, 0x7ff0 | "
            "add x2, x3, 5 | sll x2, x3, 1 | andi x2, x0, 0xffffffff | sw x2, -4(x3)"
        )
    ],
    "repeats and numeric labels": [
        (
            f"{START}.irp r,x2,x3, x4 | 1: sw \\r, 0(x31) | bne \\r, x0, 1b | .endr | "
            ".irp n, 5, 6 | .rept 2 | beq x\\n, x0, 1f | la x\\n, 1f | 1: | .endr | .endr | "
            ".set i, 0 | .rept 3 | lw x2, i(x3) | .set i, i+4 | .endr"
        )
    ],
    "comments": [
        (
            f"/* Copyright: it's \"ours. */ | /** |  * @param[in] w0: a # b; c \\ |  */ | {START}"
            "# if so, don't | .type f, @function | f:\taddi\tx2 ,x3 , 1 /* x | y */ | nop # z"
        )
    ],
}


def gnu(tool, *arguments):
    subprocess.run([binutils.find(tool), *arguments], check=True)


def with_gnu_tools(texts, gc_sections):
    for index, text in enumerate(texts):
        text = re.sub(r"\bla (\S+), (\S+)", r"lui \1, %hi(\2); addi \1, \1, %lo(\2)", text)
        Path("gnu.s").write_text(text.replace(" | ", "\n") + "\n")
        gnu("as", "-march=rv32i", "-mabi=ilp32", "-mno-relax", "-o", f"{index}.o", "gnu.s")
    Path("gnu.ld").write_text(SCRIPT)
    options = ["-melf32lriscv", "--no-check-sections", "-Tgnu.ld", "-ognu.elf"]
    options += ["-gc-sections", "-gc-keep-exported"] * gc_sections
    gnu("ld", *options, *(f"{index}.o" for index in range(len(texts))))
    return ELFFile(io.BytesIO(Path("gnu.elf").read_bytes()))


def contents(elf):
    sections = [s for s in elf.iter_sections() if s.name in (".text", ".data") and s.data()]
    symbols = elf.get_section_by_name(".symtab").iter_symbols()
    named = (s for s in symbols if s.name[:1] not in "$." and s["st_info"]["type"] != "STT_FILE")
    return {s.name: s.data() for s in sections}, {(s.name, s["st_value"]) for s in named}


@pytest.mark.parametrize(
    ("name", "gc_sections"), [*((name, True) for name in PROGRAMS), ("unused sections", False)]
)
def test_same_as_gnu_tools(build, name, gc_sections):
    app = build(*PROGRAMS[name], config="opentitan", gc_sections=gc_sections)
    sections, symbols = contents(app.elf)
    expected_sections, expected_symbols = contents(with_gnu_tools(PROGRAMS[name], gc_sections))
    assert sections == expected_sections
    assert not expected_symbols - symbols
    assert not app.warnings


@pytest.mark.parametrize(
    ("loose", "plain"),
    [
        ("bn.lid   x2 ++ ,  32 ( x3 )", "bn.lid x2++, 32(x3)"),
        ("BN.SID x2,-0x20(x3 ++ )", "bn.sid x2, -32(x3++)"),
        ("bn.mov w01, w09", "bn.mov w1, w9"),
        ("a: beq x2, x3, 8 | b: li x2, (b - a) << 9", "beq x2, x3, 8 | lui x2, 1"),
        ("bn.movr x2 ++ , x3", "bn.movr x2++, x3"),
        ("bn.mulqacc.SO.Z  w1.l,w2.0 ,w3.1,  64 ,FG1", "bn.mulqacc.so.z w1.L, w2.0, w3.1, 64, FG1"),
        ("bn.rshi w1,w2,w3>>0b1_1", "bn.rshi w1, w2, w3 >> 3"),
        ("bn.sel w1, w2, w3, FG0.z", "bn.sel w1, w2, w3, Z"),
        ("bn.add w1, w2, w3  <<  0o10 , FG0", "bn.add w1, w2, w3 << 8"),
        (".equ mod, 9 | bn.wsrr w1, MOD | bn.wsrw mod, w1", "bn.wsrr w1, 0 | bn.wsrw 0x0, w1"),
        ("csrrw x0,FG1,x2", "csrrw x0, 1985, x2"),
        (
            "li x2, 0xffff_f800 | li x2, -2049",
            "addi x2, x0, -2048 | lui x2, 0xfffff | addi x2, x2, 2047",
        ),
        (
            "li x2, 0x7ffff800 | li x3, -0x80000000",
            "lui x2, 0x80000 | addi x2, x2, -2048 | lui x3, 0x80000",
        ),
        (
            "loopi 2, 5 | la x2, 0 | li x3, 4097 | li x4, 4096",
            "loopi 2 | la x2, 0 | li x3, 4097 | li x4, 4096 | endloop",
        ),
    ],
)
def test_spellings(build, loose, plain):
    app = build(loose, config="opentitan")
    assert (app.words, app.warnings) == (build(plain, config="opentitan").words, [])


def test_a_branch_stretches_only_for_upstreams_machine(build):
    source = f"{START}loopi 2 | beq x2, x3, f | nop | endloop | .text | f: ret"
    assert [build(source, config=config).words[0] >> 20 for config in ("max", "opentitan")] == [
        1,
        2,
    ]


def test_no_condition_measures_across_a_branch_that_may_stretch(build):
    with pytest.raises(InputError, match="not known at this line"):
        build("f: beq x2, x3, g | .if . - f == 4 | .endif", ".globl g | g: ret", config="opentitan")


@pytest.mark.parametrize(
    ("library", "data"),
    [
        ("done: ret | .data | .weak n | n: .word 2", [1, 2]),  # Only as an object of its own.
        ("jal x0, done", [1]),  # Only in one object with the other file.
        (".section .text.unused | .zero 20000", [1]),  # Only without what is unused.
        (".section .text.unused | jal x0, missing", [1]),
    ],
)
def test_sources_are_built_as_they_need(library, data):
    Path("a.s").write_text(
        ".section .text.start\ndone: la x2, n\n.data\n.globl n\nn: .word 1\n.text"
    )
    Path("b.s").write_text(library.replace(" | ", "\n"))
    assert build_app(["a.s", "b.s"], "app.elf", "opentitan") == []
    sections, _ = contents(ELFFile(io.BytesIO(Path("app.elf").read_bytes())))
    assert list(sections[".data"][::4]) == data
