from pathlib import Path

import pytest

from otbn_isa import InputError, link

EVERY_SECTION = (
    "nop | .section .text.start | start: ecall | .data | data: .byte 1 | .bss | bss: .zero 6 | "
    ".section .scratchpad | scratch: .zero 4"
)


def segments(app):
    fields = ("p_type", "p_vaddr", "p_paddr", "p_filesz", "p_flags")
    return [tuple(segment[name] for name in fields) for segment in app.elf.iter_segments()]


def test_layout(build):
    app = build(EVERY_SECTION)
    expected = {
        "start": 0,
        "_imem_start": 0,
        "_imem_end": 8,
        "data": 0,
        "_dmem_data_start": 0,
        "_dmem_data_end": 4,
        "bss": 32,
        "_dmem_bss_start": 32,
        "_dmem_bss_end": 40,
        "_dmem_bss_offset": 32,
        "scratch": 96 * 1024,
        "_dmem_scratchpad_start": 96 * 1024,
        "_dmem_scratchpad_end": 96 * 1024 + 4,
    }
    assert {name: app.symbols[name] for name in expected} == expected
    header = [app.elf[name] for name in ("e_type", "e_machine", "e_flags", "e_entry")]
    assert header == ["ET_EXEC", "EM_RISCV", 0, 0]
    assert segments(app) == [("PT_LOAD", 0, 0x8000, 8, 5), ("PT_LOAD", 0, 0x20000, 4, 6)]


@pytest.mark.parametrize("gc_sections", [False, True])
@pytest.mark.parametrize("rest", ["", ".bss | .globl b | .balign 64 | b: .zero 4"])
def test_a_program_without_data_has_an_empty_data_segment(build, rest, gc_sections):
    app = build(f"ecall | {rest}", gc_sections=gc_sections)
    assert segments(app) == [("PT_LOAD", 0, 0x8000, 4, 5), ("PT_LOAD", 0, 0x20000, 0, 6)]


def test_objects_are_placed_in_order_and_a_weak_symbol_yields(build):
    app = build("la x2, v | .data | .weak v | v: .word 1", ".data | .globl v | v: .word 2")
    assert app.section(".data") == bytes([1, 0, 0, 0, 2, 0, 0, 0])
    assert app.words == [0x00000137, 0x00410113]


def test_gc_sections_keeps_what_can_be_reached(build):
    app = build(
        "plain: jal x1, called | .section .text.called | called: la x2, used | "
        ".section .text.dead | dead: ret | .section .data.used | used: .word 1",
        ".section .text.start | start: nop | .section .text.api | .globl api | api: ret | "
        ".section .text.hidden | .globl hidden | .hidden hidden | hidden: ret | "
        ".data | unused: .word 2",
        gc_sections=True,
    )
    assert {"plain", "called", "used", "start", "api"} <= app.symbols.keys()
    assert not {"dead", "hidden", "unused"} & app.symbols.keys()


def test_the_symbol_table_holds_the_programs_own_names(build):
    app = build(".equ t, w[1] | .equ CFG, KMAC_SHAKE128 | here: li x2, CFG | 1: jal x0, 1b")
    names = {name for name in app.symbols if not name.startswith(("_imem", "_dmem"))}
    assert names - {"", "a.o"} == {"CFG", "here", "$d"}
    assert app.symbols["CFG"] == 2


@pytest.mark.parametrize(("config", "kib"), [("ext", 32), ("max", 16)])
def test_a_program_knows_the_size_of_the_scratchpad(build, config, kib):
    app = build("nop | .section .scratchpad | .zero OTBN_SCRATCHPAD_BYTES", config=config)
    assert app.symbols["_dmem_scratchpad_end"] - app.symbols["_dmem_scratchpad_start"] == kib * 1024


def test_own_script(build):
    Path("own.ld").write_text("SECTIONS { .text 0x100 : { *(.text) } }")
    assert build("here: nop", script="own.ld").symbols["here"] == 0x100


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        (["nop | jal x1, f"], "a.s:2: undefined reference to `f'"),
        (["g: nop | la x2, f"], "a.s:2: undefined reference to `f'"),
        ([".data | .word f"], "a.o: undefined reference to `f'"),
        (
            [".globl f | f: nop", ".globl f | nop | f: nop"],
            "b.s:3: multiple definition of `f'; a.s:2: first defined here",
        ),
        (
            [".data | .globl f | f: .word 0"] * 2,
            "b.o: multiple definition of `f'; a.o: first defined here",
        ),
        (["beq x0, x0, f", ".zero 4092 | .globl f | f: nop"], "a.s:1: cannot reach `f'"),
        (
            [".zero 32772"],
            "the program is too big: 32,772 bytes of code, but ext has 32,768 bytes of IMEM",
        ),
        (
            [".data | .zero 98304 | .bss | .zero 4"],
            (
                "the program is too big: 98,308 bytes of data, "
                "but ext has 98,304 bytes of host-visible DMEM"
            ),
        ),
        (
            [".section .scratchpad | .zero 32769"],
            (
                "the program is too big: 32,769 bytes of scratch data, "
                "but ext has 32,768 bytes of scratchpad"
            ),
        ),
        (
            ['.section .mine, "a" | .word 1'],
            "section .mine is in no memory; use one of .text, .data, .bss, .scratchpad",
        ),
    ],
)
def test_error(build, texts, message):
    with pytest.raises(InputError) as error:
        build(*texts, config="ext")
    assert str(error.value) == message
    assert not Path("app.elf").exists()


def test_full_memories_fit(build):
    app = build(".zero 32768 | .data | .zero 98304 | .section .scratchpad | .zero 32768 | top:")
    assert app.symbols["top"] == 128 * 1024


def test_inputs_must_be_objects(build):
    build("nop")
    Path("cut.o").write_bytes(Path("a.o").read_bytes()[:100])
    for name, cause in {"a.s": "not an ELF", "app.elf": "already linked", "cut.o": "cut"}.items():
        with pytest.raises(InputError, match=cause):
            link([name], "out.elf")
