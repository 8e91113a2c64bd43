"""Loading ELF files, good and bad, and placing a fault in the source."""

import contextlib
import struct
import subprocess
import sys
from random import Random

import pytest

from otbn_isa import InputError, binutils
from otbnsim import Program, Simulator

SOURCE = """\
start: nop
       lw x2, 1(x0)
.data
value: .word 5
.size value, 4
"""


def fault_of(path, backend="native"):
    return Simulator(Program(path, "ext"), backend=backend).run().fault


def test_fault_text(build, backend):
    path = build(SOURCE)
    place = f"start+4, {path.with_suffix('.s')}:2"
    assert str(fault_of(path, backend)) == f"BAD_DATA_ADDR at PC 0x4 ({place})"


def test_fault_text_names_every_error(build):
    assert str(fault_of(build("sw x1, 1(x0)"))).startswith("BAD_DATA_ADDR and CALL_STACK at PC 0x0")


def test_a_fault_in_a_macro(build):
    source = ".macro fail\n nop\n unimp\n.endm\nstart:\n li x2, 0x12345\n.Lhidden:\n fail\n"
    fault = fault_of(build(source))
    assert (fault.pc, fault.symbol) == (12, "start+12")
    assert fault.source.endswith(("main.s:3", "main.s:8"))


def test_a_fault_in_an_included_file(build, tmp_path):
    included = tmp_path / "part one.inc"
    included.write_text("\ninner:\n  unimp\n")
    fault = fault_of(build(f'nop\n.include "{included}"\nnop'))
    assert (fault.symbol, fault.source) == ("inner", f"{included}:3")


@pytest.mark.parametrize("dead_first", [True, False])
def test_dropped_sections_do_not_claim_lines(build, dead_first):
    dead = [".section .text.dead", "dead: nop", *["nop"] * 5]
    live = [".section .text.start", "nop", "jal x1, live", ".section .text.live", "live: unimp"]
    lines = dead + live if dead_first else live + dead
    program = Program(build("\n".join(lines), gc_sections=True), "ext")
    assert len(program.code) == 12
    start = lines.index(".section .text.start") + 1
    places = [program.source_line(pc) for pc in range(0, 16, 4)]
    numbers = [place and int(place.rpartition(":")[2]) for place in places]
    assert numbers == [start + 1, start + 2, start + 4, None]
    assert Simulator(program).run().fault.symbol == "live"


def test_a_dropped_section_as_long_as_the_first(build):
    source = ".section .text.a\nnop\n.section .text.start\nunimp\n.section .text.b\nnop"
    assert fault_of(build(source, gc_sections=True)).source.endswith("main.s:4")


def test_a_stripped_program_runs(build, tmp_path):
    stripped = tmp_path / "stripped.elf"
    strip = binutils.find("ld").removesuffix("ld") + "strip"
    subprocess.run([strip, "-o", stripped, build(SOURCE)], check=True)
    assert str(fault_of(stripped)) == "BAD_DATA_ADDR at PC 0x4"


def test_what_is_no_app(build, tmp_path):
    app = build(SOURCE)
    (tmp_path / "empty").touch()
    for path, message in {
        tmp_path / "missing": "No such file",
        tmp_path: "Is a directory",
        tmp_path / "empty": "not an ELF file",
        app.with_suffix(".s"): "not an ELF file",
        app.with_suffix(".o"): "must be linked",
        sys.executable: "another machine",
        build(".data; .word 1"): "has no code",
    }.items():
        with pytest.raises(InputError, match=message):
            Program(path, "ext")
    with pytest.raises(InputError, match="unknown configuration"):
        Program(app, "nonesuch")


@pytest.mark.parametrize(
    ("field", "value", "message"),
    [
        (12, 0x80000000, "not linked for the memories of ext"),  # p_paddr
        (12, 0x20000, "not linked for the memories of ext$"),
        (12, 0x4000, "not linked for the memories of ext; it needs --config max or opentitan$"),
        (16, 0x8004, "needs 32,772 bytes of IMEM"),  # p_filesz
        (4, 0x10000000, "damaged or truncated"),  # p_offset
    ],
)
def test_a_code_segment_that_cannot_be_loaded(build, tmp_path, field, value, message):
    image = bytearray(build(SOURCE).read_bytes())
    headers = range(struct.unpack_from("<I", image, 28)[0], len(image), 32)
    first_load = next(at for at in headers if struct.unpack_from("<I", image, at) == (1,))
    struct.pack_into("<I", image, first_load + field, value)
    (tmp_path / "app.elf").write_bytes(image)
    with pytest.raises(InputError, match=message):
        Program(tmp_path / "app.elf", "ext")


def test_truncated_files(build, tmp_path):
    image = build(SOURCE).read_bytes()
    for size in range(0, len(image), 7):
        (tmp_path / "app.elf").write_bytes(image[:size])
        with pytest.raises(InputError, match=r"app\.elf: (not an|damaged or truncated) ELF file"):
            Program(tmp_path / "app.elf", "ext")


def test_damaged_files_run_or_are_refused(build, tmp_path):
    image, random = build(SOURCE).read_bytes(), Random(0)
    ran = 0
    places = range(0, len(image), 3)
    for at in places:
        damage = random.choice((0, 0xFF, image[at] ^ 1 << random.randrange(8)))
        (tmp_path / "app.elf").write_bytes(image[:at] + bytes([damage]) + image[at + 1 :])
        with contextlib.suppress(InputError):
            simulator = Simulator(Program(tmp_path / "app.elf", "ext"))
            str(simulator.run(1000).fault)
            ran += 1
    assert 0 < ran < len(places)


def test_damaged_line_numbers_do_not_hide_a_fault(build, tmp_path):
    image = build(SOURCE).read_bytes()
    (tmp_path / "app.elf").write_bytes(image.replace(b".debug_abbrev", b".debug_absent"))
    assert str(fault_of(tmp_path / "app.elf")) == "BAD_DATA_ADDR at PC 0x4 (start+4)"
