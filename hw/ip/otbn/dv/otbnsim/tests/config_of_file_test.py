"""Which machine an ELF file runs on: ours with and without a record, and upstream's."""

import subprocess
from pathlib import Path

import pytest

from otbn_isa import InputError, binutils
from otbnsim import Program, Simulator

# Upstream's layout, with the segments left to GNU ld.
UPSTREAM_SCRIPT = """
MEMORY {
  code (x) : ORIGIN = 0, LENGTH = 16K
  visible (rw) : ORIGIN = 0, LENGTH = 16K
  hidden (rw) : ORIGIN = 16K, LENGTH = 16K
  code_window : ORIGIN = 0x4000, LENGTH = 16K
  data_window : ORIGIN = 0x8000, LENGTH = 16K
}
SECTIONS {
  .text 0 : { _imem_start = .; KEEP(*(.text.start*)) *(.text*) . = ALIGN(4); } >code AT>code_window
  .data 0 : ALIGN(32) { *(.data*) . = ALIGN(4); } >visible AT>data_window
  .bss (NOLOAD) : ALIGN(32) { *(.bss*) . = ALIGN(4); } >visible AT>data_window
  .scratchpad 16K (NOLOAD) : { *(.scratch*) } >hidden
}
"""
CODE = "addi x3, x0, 7; lui x2, %hi(v); sw x3, %lo(v)(x2); lw x4, %lo(v)(x2); ecall"
KMAC_READ = ".word 0x00a0708b"  # WSR 10 is kmac_digest on max.


def gnu(tool, *arguments):
    subprocess.run([binutils.find(tool), *arguments], check=True)


@pytest.fixture
def upstream_elf(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def upstream_elf(source, *options, script=UPSTREAM_SCRIPT):
        Path("a.s").write_text(source + "\n")
        Path("a.ld").write_text(script)
        gnu("as", "-march=rv32i", "-mabi=ilp32", "-mno-relax", "-mno-arch-attr", "-g", "a.s")
        gnu("ld", "-melf32lriscv", "--no-check-sections", "-Ta.ld", "-oa.elf", "a.out", *options)
        return "a.elf"

    return upstream_elf


@pytest.mark.parametrize(
    ("rest", "address", "data"),
    [
        (".set v, 64", 64, b""),
        (".data; .word 5; v: .word 6", 4, bytes([5, 0, 0, 0, 6, 0, 0, 0])),
        (".bss; .zero 16380; v: .zero 4", 16380, b""),
        (".data; .byte 5; .bss; v: .zero 16352", 32, bytes([5, 0, 0, 0])),
        (".section .scratchpad; .zero 16380; v: .zero 4", 32764, b""),
        ('.data; .zero 16384; .section .scratchpad, "aw"; v: .zero 4', 16384, bytes(16384)),
        ('.bss; .zero 4; .section .scratchpad, "aw", @nobits; v: .zero 16384', 16384, b""),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_upstreams_files_run_on_its_machine(upstream_elf, rest, address, data):
    program = Program(upstream_elf(f"{CODE}; {rest}"))
    assert (program.config.name, program.data) == ("opentitan", data)
    assert program.symbol("v", "DMEM").address == address
    assert program.source_line(4) == "a.s:1"
    simulator = Simulator(program)
    assert not simulator.run().fault
    assert simulator.registers["x4"] == 7


def test_upstreams_files_run_elsewhere_if_they_mean_the_same(upstream_elf):
    assert Program(upstream_elf("ecall"), "max").config.name == "max"
    with pytest.raises(InputError, match=r"built for opentitan, .* on max: it uses mai_res_s0"):
        Program(upstream_elf(KMAC_READ), "max")


def test_upstreams_classic_layout(upstream_elf):
    script = UPSTREAM_SCRIPT.replace("ORIGIN = 16K", "ORIGIN = 3K").replace("pad 16K", "pad 3K")
    program = Program(upstream_elf(f"{CODE}; .section .scratchpad; v: .zero 4", script=script))
    assert program.symbol("v").address == 0xC00
    assert not Simulator(program).run().fault


def test_the_papers_layout_needs_a_flag(upstream_elf):
    script = UPSTREAM_SCRIPT.replace("0x8000", "0x20000").replace("0x4000", "0x8000")
    elf = upstream_elf(KMAC_READ, script=script)
    assert Program(elf, "ext").config.name == "ext"
    with pytest.raises(InputError, match="it needs --config base or kmac or ext or extpp"):
        Program(elf)


def test_upstreams_source_lines_without_the_dropped_code(upstream_elf):
    lines = [".section .text.start", "nop; nop", "ecall", ".section .text.unused", *["nop"] * 4]
    program = Program(upstream_elf("\n".join(lines), "-gc-sections"))
    assert [program.source_line(pc) for pc in (0, 4, 8)] == ["a.s:2", "a.s:2", "a.s:3"]


@pytest.mark.parametrize("config", ["base", "ext", "extpp", "max", "opentitan"])
def test_the_recorded_machine_is_the_default(build, config):
    assert Program(build("ecall", config)).config.name == config


@pytest.mark.parametrize(
    ("source", "built", "config", "message"),
    [
        ("ecall", "max", "opentitan", "built for max, so it cannot run on opentitan"),
        ("ecall", "opentitan", "max", "built for opentitan, so it cannot run on max"),
        ("ecall", "ext", "max", "memories of max; it needs --config ext$"),
        ("bn.addv.8S w1, w2, w3", "ext", "kmac", "built for ext, .* on kmac: it uses bn.addv"),
    ],
)
def test_a_mismatch_names_both(build, source, built, config, message):
    with pytest.raises(InputError, match=message):
        Program(build(source, built), config)


@pytest.mark.parametrize("strip", [[], ["--strip-all"]])
def test_our_files_without_a_record(build, tmp_path, strip):
    old = tmp_path / "old.elf"
    gnu("objcopy", "-R", ".otbn.config", *strip, build(KMAC_READ, "max"), old)
    assert Program(old).config.name == "max"
    with pytest.raises(InputError, match="cannot run on opentitan: it uses kmac_digest"):
        Program(old, "opentitan")
    gnu("objcopy", "-R", ".otbn.config", *strip, build(KMAC_READ, "kmac"), old)
    assert Program(old, "ext").config.name == "ext"
