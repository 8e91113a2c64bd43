"""encodings.tsv was recorded on the paper's assembler (`paper`) and on OpenTitan 34ceb5eb's."""

import csv
import random
from pathlib import Path

import pytest

from otbn_isa import objdump
from otbn_isa.config import all_configs, get_config
from otbn_isa.disassembler import disassemble
from otbn_isa.isa import get_isa

with Path(__file__).with_name("encodings.tsv").open() as file:
    ROWS = list(csv.DictReader(file, delimiter="\t"))


def recorded(isa):
    rows = [row for row in ROWS if row["isa"] == isa]
    words = [int(word, 16) for row in rows for word in row["word"].split()]
    return "\n".join(row["assembly"] for row in rows), words


@pytest.mark.parametrize(
    ("isa", "config"),
    [*(("base", name) for name in all_configs()), ("paper", "ext"), ("opentitan2026", "opentitan")],
)
def test_words_are_the_recorded_ones(build, isa, config):
    text, words = recorded(isa)
    assert build(text, config=config).words == words


@pytest.mark.parametrize(("rows", "config"), [("paper", "ext"), ("opentitan2026", "opentitan")])
def test_recorded_words_cover_every_instruction(rows, config):
    isa = get_isa(get_config(config))
    words = recorded("base")[1] + recorded(rows)[1]
    assert {isa.decode(word).instruction.mnemonic for word in words} == set(isa.instructions)


@pytest.mark.parametrize("config", all_configs())
def test_random_instructions_survive_disassembly(build, config):
    isa, rng = get_isa(get_config(config)), random.Random(config)

    def pick(field):
        values = range(-2048, 2048, 2) if field.operand.pc_relative else field.values
        return rng.choice([values[0], values[-1], rng.choice(values), rng.choice(values)])

    def word(instruction):
        fields = instruction.encoding.fields.items()
        while instruction.objection(values := {name: pick(field) for name, field in fields}):
            pass
        return instruction.encoding.encode(values)

    words = [word(instruction) for instruction in isa.instructions.values() for _ in range(25)]
    text = "\n".join(disassemble(isa, word) for word in words)
    assert ".word" not in text
    assert build(text, config=config).words == words


def test_objdump_shows_otbn_syntax_and_labels(build):
    # Stock RISC-V tools take the opcodes of bn.shv and bn.trn1 for longer instructions.
    build("bn.shv.8S w1, w2 >> 3 | top: bn.trn1.4D w1, w2, w3 | bne x2, x0, top | .word 0xff")
    listing = objdump("app.elf", "ext")
    lines = [" ".join(line.split()[2:]) for line in listing.splitlines() if "\t" in line]
    assert lines == [
        "bn.shv.8S w1, w2 >> 3",
        "bn.trn1.4D w1, w2, w3",
        "bne x2, x0, 0x4 <top>",
        ".word 0x000000ff",
    ]


def test_objdump_shows_illegal_operands_as_data(build):
    build("bn.zip.8S w2, w3 | .word 0x10214077", config="max")  # The same with w2 and w2.
    lines = objdump("app.elf", "max").splitlines()[-2:]
    assert [line.split()[2] for line in lines] == ["bn.zip.8S", ".word"]


def test_objdump_reads_a_word_as_its_configuration_does(build):
    build("bn.addv.8S w1, w2, w3")
    assert "bn.addv.8S" in objdump("app.elf", "ext")
    assert "bn.addm " in objdump("app.elf", "base")
