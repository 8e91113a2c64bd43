import json
from pathlib import Path

import pytest


def source(text, name="program.s"):
    Path(name).write_text(f".section .text.start\n{text}\n")
    return name


@pytest.mark.parametrize("backend", ["native", "python"])
def test_json_report(command, backend):
    done = command("run", "--json", "--backend", backend, source("li x2, 42\nli x3, -1\necall"))
    report = json.loads(done.stdout)
    assert (done.status, done.stderr) == (0, "")
    assert (report["cycles"], report["instructions"], report["err_bits"]) == (3, 3, 0)
    assert report["registers"]["x2"] == "0x0000002a"
    assert report["registers"]["x3"] == "0xffffffff"
    assert len(report["registers"]["w31"]) == 2 + 64


def test_text_report_with_several_sources_and_options(command):
    Path("headers").mkdir()
    Path("headers/two.inc").write_text(".equ TWO, 2\n")
    Path("set.s").write_text('.include "two.inc"\n.text\nset: li x5, TWO * K\nret\n')
    done = command("run", "-Iheaders", "-DK=8", source("jal x1, set\necall"), "set.s")
    assert "instructions: 4\nx5  = 0x00000010\n" in done.stdout


def test_the_toolchain_makes_an_elf_that_runs_under_any_name(command):
    assert command("as", "-o", "a.o", source("bn.xor w1, w1, w1\necall")).status == 0
    assert command("ld", "-o", "app", "a.o").status == 0
    assert "bn.xor" in command("objdump", "app").stdout
    assert json.loads(command("run", "--json", "app").stdout)["instructions"] == 2
    assert "must be linked" in command("run", "a.o").refusal()
    assert "one ELF file or source files" in command("run", "program.s", "app").refusal()


def test_a_fault_is_status_1_with_the_report_and_the_place(command):
    done = command("run", "--json", source("li x2, 7\nret"))
    assert done.status == 1
    assert json.loads(done.stdout)["err_bits"] == 4
    assert done.stderr == "otbn: CALL_STACK at PC 0x4 (program.s:3)\n"


def test_a_warning_goes_to_standard_error(command):
    done = command("run", "--json", source("#define K 3\necall"))
    assert json.loads(done.stdout)["err_bits"] == 0
    assert "program.s:2: warning" in done.stderr


def test_the_c_preprocessor(command):
    done = command("run", "--cpp", source("#define K 3\nli x2, K\necall"))
    assert (done.stderr, done.stdout.splitlines()[-1]) == ("", "x2  = 0x00000003")


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("spin: jal x0, spin", ["--max-cycles", 1000], "did not end within 1,000 cycles"),
        (".zero 40000", [], "too big"),
        ("ecall\n.data\n.zero 200000", [], "too big"),
        ("frobnicate x1", [], "program.s:2: error"),
        ("jal x1, nowhere", [], "nowhere"),
        ("bn.addv.8S w0, w0, w0", ["--config", "base"], "program.s:2: error"),
        ("ecall", ["--config", "fastest"], "'fastest' is not one of"),
        ("ecall", ["--max-cycles", 0], "--max-cycles"),
    ],
)
def test_a_bad_program_is_refused(command, text, options, cause):
    line = command("run", *options, source(text)).refusal()
    assert cause in line
    assert "program.o" not in line


@pytest.mark.parametrize(
    ("name", "contents", "cause"),
    [
        ("app.elf", b"ecall\n", "not an ELF file"),
        ("app.elf", b"\x7fELF\x01\x01", "damaged or truncated"),
        ("app.bin", bytes(range(256)), "binary"),
        ("absent.s", None, "No such file"),
    ],
)
def test_a_bad_file_is_refused(command, name, contents, cause):
    if contents:
        Path(name).write_bytes(contents)
    assert cause in command("run", name).refusal()
