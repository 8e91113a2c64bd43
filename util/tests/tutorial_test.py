"""Follows the tutorial of docs/extending.md as it is written."""

import re
import shlex
import struct
import subprocess
from pathlib import Path

import pytest

from otbn_isa import assemble, link
from otbnsim import Program, Simulator, load_extension

PAGE = Path("docs/extending.md").read_text()
BLOCK = re.compile(r"(?:`([\w.]+)`:\n\n)?^```(\w+)\n(.*?)^```", re.MULTILINE | re.DOTALL)
CALL = re.compile(r"^\$ (.*)\n((?:[^$].*\n)*)", re.MULTILINE)


@pytest.fixture
def transcript(command):
    """Each call of otbn, with what the page says that it prints first, and its outcome."""
    calls = []
    for name, language, text in BLOCK.findall(PAGE):
        if name:
            Path(name).write_text(text)
        for line, shown in CALL.findall(text) if language == "console" else ():
            program, *arguments = shlex.split(line)
            if program == "otbn":
                calls.append((line, shown, command(*arguments)))
            else:
                subprocess.run([program, *arguments], check=True)
    return calls


def test_it_prints_what_the_page_shows(transcript):
    assert len(transcript) == 6
    for line, shown, done in transcript:
        if shown.startswith("otbn: "):
            assert done.refusal() == shown.strip()
        else:
            assert (done.status, done.stderr) == (0, ""), line
            assert done.stdout.startswith(shown.strip()), line
    before, after = map(int, re.findall(r"^cycles: (\d+)", PAGE, re.MULTILINE)[:2])
    assert f"{1 - after / before:.0%} fewer cycles" in PAGE


@pytest.mark.usefixtures("transcript")
@pytest.mark.parametrize("config", ["ext", "ext+mulhv"])
def test_both_kernels_reduce_every_value(config):
    assert load_extension("mulhv.yml", "mulhv.py") == "mulhv"
    assemble(["reduce.s"], "reduce.o", config)
    link(["reduce.o"], "reduce.elf")
    program = Program("reduce.elf")
    assert program.config.name == config
    for first in range(0, 1 << 16, 256):
        values = range(first, first + 256)
        simulator = Simulator(program)
        simulator.write("polynomial", struct.pack("<256H", *values))
        assert simulator.run().fault is None
        assert [*struct.unpack("<256H", simulator.read("polynomial", 512))] == [
            value % 3329 for value in values
        ]
