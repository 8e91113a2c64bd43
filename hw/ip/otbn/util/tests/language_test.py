"""Each case must give the same words as plain instructions, which encoding_test.py vouches for."""

from pathlib import Path

import pytest

from otbn_isa import assemble, link, objdump

UPSTREAM = [
    ("add a0, zero, fp", "add x10, x0, x8"),
    (".equ K, 3 | addi x2, x0, K+1 | ori x2, x0, (K<<2)", "addi x2, x0, 4 | ori x2, x0, 12"),
    (
        "lui x2, %hi(v) | lw x3, %lo(v+4)(x2) | sw x3, %lo(v)(x2) | .data | .zero 0x900 | v:",
        "lui x2, 1 | lw x3, -1788(x2) | sw x3, -1792(x2)",
    ),
    ("1: beq x0, x0, 1f | 1: bne x0, x0, 1b", "beq x0, x0, .+4 | bne x0, x0, .+0"),
    ("nop | jal x0, 0 | beq x0, x0, 0", "nop | jal x0, .-4 | beq x0, x0, .-8"),
    ("la x2, v+4 | .data | v:", "lui x2, 0 | addi x2, x2, 4"),
    ("li x2, 0o17 | li x2, 1_000 | li x2, -0b11", "li x2, 15 | li x2, 1000 | li x2, -3"),
    ("li x2, 0xffffffff | li x2, 0x12345000", "addi x2, x0, -1 | lui x2, 0x12345"),
    ("li x2, 0x7ffff800", "lui x2, 0x80000 | addi x2, x2, -2048"),
    ("BN.MULQACC.SO.Z w1.u, w2.0, w3.1, 64", "bn.mulqacc.so.z w1.U, w2.0, w3.1, 64"),
    ("bn.sel w1, w2, w3, FG1.z | bn.wsrr w1, ACC", "bn.sel w1, w2, w3, FG1.Z | bn.wsrr w1, 3"),
    ("a: b$.c: nop # x | /* 1 | 2 */ addi x2, /* 3 | 4 */ x2, 1", "nop | addi x2, x2, 1"),
    (
        "bn.lid x2 ++ , 0 ( x3 ) | bn.rshi w1,w2,w3>>3",
        "bn.lid x2++, 0(x3) | bn.rshi w1, w2, w3 >> 3",
    ),
    ("add x2, x3, 5 | andi x2, x0, 0xffffffff", "addi x2, x3, 5 | andi x2, x0, -1"),
    (".rept 2 | bn.not w1, w1 | .endr", "bn.not w1, w1 | bn.not w1, w1"),
    (r".irp r, x2, x3 | xor \r, \r, \r | .endr", "xor x2, x2, x2 | xor x3, x3, x3"),
    ("ecall | .balign 8 | ecall", "ecall | nop | ecall | nop"),
    (".weak f | .type f, @function | f: ret | .size f, .-f", "ret"),
]
EXPRESSIONS = [
    (
        "li x2, K | la x3, end | end: | .equ K, 0x12345",
        "li x2, 0x12345 | lui x3, 0 | addi x3, x3, 16",
    ),
    ("li x2, b - a | .data | a: .zero 4100 | b:", "li x2, 4100"),
    ("bn.lid x2, K * (1 + 1)(x3++) | K = 32", "bn.lid x2, 64(x3++)"),
    ("bn.mulqacc w1.K, w2.(K + 1), 64 * K | K = 1", "bn.mulqacc w1.1, w2.2, 64"),
    ("bn.add w1, w2, w3 << 1 << K, FG1 | K = 4", "bn.add w1, w2, w3 << 16, FG1"),
    ("bn.shv.16H w1, w2 a >> 16 - K | K = 1", "bn.shv.16H w1, w2 a >> 15"),
    ("bn.mulv.l.8S w1, w2, w3, K % 8 | K = 13", "bn.mulv.l.8S w1, w2, w3, 5"),
    ("add x2, x3, K | csrrs x2, K, x0 | K = 0x7c0", "addi x2, x3, 0x7c0 | csrrs x2, fg0, x0"),
    ("csrrw x0, mod0 + K, x2 | K = 3", "csrrw x0, 0x7d3, x2"),
    (".set i, 1 | li x2, i | .set i, i + 1 | li x2, i", "li x2, 1 | li x2, 2"),
    ("li x2, KMAC_SHAKE256 + (33 << KMAC_LENGTH_SHIFT)", "li x2, 0x42a"),
    ("csrrw x0, kmac_cfg, x2 | bn.wsrr w1, kmac_digest", "csrrw x0, 0x7d9, x2 | bn.wsrr w1, 0xa"),
    ("nop; ecall ; a: ret", "nop | ecall | ret"),
]
LOOPS = [
    ("loopi 3 | la x2, 0 | endloop", "loopi 3, 2 | la x2, 0"),
    (
        "loopi 3 | loop x2 | li x3, K | endloop | nop | endloop | K = 0x12345",
        "loopi 3, 4 | loop x2, 2 | li x3, 0x12345 | nop",
    ),
    ("loopi 3 | loopi 2, 1 | nop | nop | endloop", "loopi 3, 3 | loopi 2, 1 | nop | nop"),
    ("loopi K, (b - a) / 4 | a: nop | nop | b: | K = 7", "loopi 7, 2 | nop | nop"),
]
REGISTER_NAMES = [
    (".equ t, w3 | .equ u, t | bn.mov t, u", "bn.mov w3, w3"),
    (
        ".equ x3, fp | addi fp, fp, 0 | .equ x4, fp | addi fp, fp, 0",
        "addi x3, x3, 0 | addi x4, x4, 0",
    ),
    (".equ s1, 5 | addi x2, s1, s1", "addi x2, x9, 5"),
    ("bn.mov w[K + 1], w0 | add x[K], x0, x[2 * K] | K = 4", "bn.mov w5, w0 | add x4, x0, x8"),
    ("i = 1 | .equ t, w[i + 1] | i = 7 | bn.mov t, w[%number(t) + 1]", "bn.mov w2, w3"),
    (".equ t, w3 | .equ N, %number(t) | li x2, N | .word %number(a0)", "li x2, 3 | .word 10"),
    (
        (
            ".equ a, w1 | .equ b, w2 | .rept 2 | .equ t, a | .equ a, b | .equ b, t | "
            ".rept %number(a) | bn.mov a, b | .endr | .endr"
        ),
        "bn.mov w2, w1 | bn.mov w2, w1 | bn.mov w1, w2",
    ),
    (
        (
            r".macro name n, r | .equ \r, \n | .endm | name t, w1 | name t, w2 | "
            ".if %number(t) == 2 | bn.mov t, t | .endif"
        ),
        "bn.mov w2, w2",
    ),
    (
        (
            r".macro inner r | bn.mov w[%number(\r) + 1], w0 | .endm | "
            r".macro outer r | inner w[%number(\r) % 4] | .endm | outer w[3 + 3]"
        ),
        "bn.mov w3, w0",
    ),
]
MACROS = [
    (
        r".macro m a, b=w2 | bn.mulqacc \a.0, \b.1, 0 | .endm | m w1 | M b=w5, a=w6",
        "bn.mulqacc w1.0, w2.1, 0 | bn.mulqacc w6.0, w5.1, 0",
    ),
    (
        (
            r".macro m a | .irp q, \a.0, \a.1 | .irpc r, 2 | bn.mulqacc \q, w\r.\r, 0 | "
            ".endr | .endr | .endm | m w1"
        ),
        "bn.mulqacc w1.0, w2.2, 0 | bn.mulqacc w1.1, w2.2, 0",
    ),
    (r".macro m op, t | bn.\op.\t w1, w2, w3 | .endm | m subv, 16H", "bn.subv.16H w1, w2, w3"),
    (r".macro m s:vararg | bn.cmp w1, \s | .endm | m w2 << 8, FG1", "bn.cmp w1, w2 << 8, FG1"),
    (r".macro m | l\@: bne x2, x0, l\@ | .endm | m; m", "bne x2, x0, . | bne x2, x0, ."),
    (r".macro m | .irp n, a | \n\()_x: | .endr | .endm | m | jal x0, a_x", "jal x0, ."),
    (r".macro m n | .if \n | li x2, \n | m \n-1 | .endif | .endm | m 2", "li x2, 2 | li x2, 1"),
    (r".macro m a | .ifb \a | .exitm | .endif | nop | .endm | m | m 1", "nop"),
    (r".macro m n | .macro \n a | li x2, \a | .endm | .endm | m load | load 4", "li x2, 4"),
    (".macro nop | ecall | .endm | nop | .purgem nop | nop", "ecall | nop"),
    (".macro times n | loopi 2 | .endm | times | nop | endloop", "loopi 2, 1 | nop"),
    (
        ".for i, 2 | .FOR j, i + 1 | li x[2 + i], j | .endr | .endr",
        "li x2, 0 | li x3, 0 | li x3, 1",
    ),
    (".for i, 0 | ecall | .endr | nop", "nop"),
    (".if 0 | no such thing | .elseif 1 | ecall | .else | nop | .endif", "ecall"),
    ("a: la x2, 0 | .if . - a == 8 | ecall | .endif", "la x2, 0 | ecall"),
    ('.if 0 | .include "missing.s" | .endif | nop', "nop"),
]


@pytest.mark.parametrize(
    ("text", "plain"), [*UPSTREAM, *EXPRESSIONS, *LOOPS, *REGISTER_NAMES, *MACROS]
)
def test_same_words(build, text, plain):
    app = build(text)
    assert app.warnings == []
    assert app.words == build(plain).words != []


def test_data_directives(build):
    app = build(
        r'.macro say a | .ascii "\a;#\"\n" | .endm | .data | '
        ".byte 1 | .balign 2 | .half 2 | .word 3 | .dword 4 | .quad -1 | .zero 2 | say hi"
    )
    numbers = bytes.fromhex("01 00 0200 03000000 0400000000000000 ffffffffffffffff 0000")
    assert app.section(".data") == numbers + b'hi;#"\n'


def test_includes_are_found_beside_their_file_and_may_be_guarded(build):
    Path("lib").mkdir()
    Path("lib/outer.s").write_text('.include "inner.s"\n.include "inner.s"\n')
    Path("lib/inner.s").write_text(
        ".ifndef SEEN\nSEEN = 1\n.macro clear r\nbn.xor \\r, \\r, \\r\n.endm\nclear w1\n.endif\n"
    )
    app = build('.include "lib/outer.s" | clear w2')
    assert app.words == build("bn.xor w1, w1, w1 | bn.xor w2, w2, w2").words


def test_symbols_from_the_caller(build):
    app = build(".if K > 2 | add x2, x3, K | csrrs x2, K, x0 | .endif", symbols={"K": 0x7C0})
    assert app.words == build("addi x2, x3, 0x7c0 | csrrs x2, fg0, x0").words


def test_sources_of_one_object_share_their_labels():
    Path("a.s").write_text("jal x1, local")
    Path("b.s").write_text("local: ret")
    assemble(["a.s", "b.s"], "a.o")
    link(["a.o"], "app.elf")
    listing = objdump("app.elf", options=["-dl"])
    assert "x1, 0x4 <local>" in listing
    assert "b.s:1" in listing


def test_c_preprocessor(build):
    Path("sizes.h").write_text("#define DOUBLE(n) (2 * (n))\n")
    text = '#include "sizes.h" | #if K == 3 | loopi DOUBLE(K), 1 | #else | ecall | #endif | ret'
    app = build(text, cpp=True, symbols={"K": 3})
    assert app.warnings == [
        "a.s:3: warning: the loop body ends in the jalr at line 7, which raises LOOP"
    ]
    assert app.words == build("loopi 6, 1 | ret").words


@pytest.mark.parametrize(
    "saved",
    [
        b"\xef\xbb\xbfli x2, 1\r\necall\r\n",
        b"li x2, 1\recall",
        b"\n\tli\tx2 ,\t1  # caf\xe9\n\x0c\n  ECALL\t",
        "li\u00a0x2,\u00a01\necall".encode(),
    ],
)
def test_files_as_editors_save_them(build, saved):
    assert build(saved).words == [0x00100113, 0x00000073]
