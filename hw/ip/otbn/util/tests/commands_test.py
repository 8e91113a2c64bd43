import json
import os
import subprocess
import sys
from pathlib import Path

import pytest


def otbn(line, stdin="", **environment):
    return subprocess.run(
        [sys.executable, "-m", "toolchain", *line.split()],
        input=stdin,
        env={**os.environ, **environment},
        capture_output=True,
        text=True,
        check=False,
    )


def test_from_standard_input_to_a_listing():
    Path("lib").mkdir()
    Path("lib/load.s").write_text("li x2, K + ON")
    assert otbn("as -o a.o -I lib --defsym K=0x10 -DON -", '.include "load.s"').returncode == 0
    assert otbn("ld -gc-sections -gc-keep-exported -o a.elf a.o").returncode == 0
    for line in ("objdump a.elf", "objdump -j .text -d a.elf", "objdump a.elf -d"):
        assert "addi            x2, x0, 17" in otbn(line).stdout


@pytest.mark.parametrize(("flag", "status"), [("", 0), ("--fatal-warnings", 1)])
def test_a_warning_is_fatal_only_on_request(flag, status):
    Path("a.s").write_text("loopi 0, 1\nnop")
    result = otbn(f"as {flag} -o a.o a.s")
    assert result.returncode == status
    assert result.stderr == "a.s:1: warning: a loop of 0 iterations raises LOOP\n"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("as -o a.o missing.s", "missing.s: No such file"),
        ("as -o no/a.o a.s", "cannot write no/a.o"),
        ("as -o a.o -D K=x a.s", "'K=x' is not NAME=INTEGER"),
        ("as --config huge -o a.o a.s", "'huge' is not one of"),
        ("ld -o a.elf a.s", "a.s: not an ELF file"),
        ("objdump a.s", "a.s: not an ELF file"),
    ],
)
def test_bad_input_gets_one_line(line, cause):
    Path("a.s").write_text("nop")
    result = otbn(line)
    (message,) = result.stderr.splitlines()
    assert cause in message
    assert result.returncode == 2


def test_another_assembler_can_stand_in():
    Path("a.s").write_text("nop")
    Path("as").write_text("#!/bin/sh\necho the stand-in ran >&2\nexit 1\n")
    Path("as").chmod(0o755)
    assert "the stand-in ran" in otbn("as -o a.o a.s", RV32_TOOL_AS="./as").stderr


def test_as_a_worker_it_answers_each_request_on_its_own():
    Path("good.s").write_text("ecall")
    Path("bad.s").write_text("nonsense")
    lines = ["as -o bad.o bad.s", "as -o good.o good.s", "ld -o good.elf good.o"]
    requests = "".join(json.dumps({"arguments": line.split()}) + "\n" for line in lines)
    bad, *good = map(json.loads, otbn("--persistent_worker", requests).stdout.splitlines())
    assert bad["exitCode"] == 2
    assert "bad.s:1" in bad["output"]
    assert good == [{"exitCode": 0, "output": ""}] * 2
    assert "ecall" in otbn("objdump good.elf").stdout


def test_arguments_from_a_file():
    Path("a b.s").write_text("ecall")
    Path("arguments").write_text("as\n-o\na b.o\na b.s\n")
    assert otbn("@arguments").returncode == 0
    assert Path("a b.o").exists()
