"""Holds the secrecy rules against the simulator: flipping secret bits moves no public bit."""

from dataclasses import replace
from random import Random

import pytest

from otbn_isa.config import all_configs, get_config
from otbn_isa.isa import get_isa
from otbnsim import Environment
from otbnsim.consttime.engine import TrackingEngine
from otbnsim.consttime.rules import RULES
from otbnsim.consttime.shadow import Taint
from otbnsim.consttime.special import SPECIAL_RULES
from otbnsim.engine import REGISTER_BITS
from otbnsim.errors import DeadlockError
from otbnsim.image import Image
from otbnsim.model.engine import PythonEngine

TRIALS = 200
TWINS = 3
DMEM_WORDS = 16
WIDTHS = {
    **{name: REGISTER_BITS[name] for name in ("x2", "x3", "x4", "w0", "w1", "w2")},
    **{name: REGISTER_BITS[name] for name in ("mod", "acc", "fg0", "fg1")},
}
ISA = get_isa(replace(get_config("ext"), imem_size=64, dmem_size=4 * DMEM_WORDS))  # Starts fast.


@pytest.mark.parametrize("config", all_configs())
def test_everything_has_a_rule(config):
    isa = get_isa(get_config(config))
    assert isa.instructions.keys() <= RULES.keys()
    for registers in isa.special_registers.values():
        assert {r.name for r in registers.values() if not r.reserved} <= SPECIAL_RULES.keys()


def pattern(random, width):
    """Long runs carry far, and lone bits show how far a rule spreads them."""
    ones, noise, at = (1 << width) - 1, random.getrandbits(width), int(random.random() * width)
    lone_bits = 1 << at, 1 << (at | 15), 1 << at % 6
    return ones & random.choice((0, ones, ones << at, ones >> at, noise, *lone_bits))


def random_word(random, instruction):
    values = {}
    for name, field in instruction.encoding.fields.items():
        kind = field.operand.type
        if kind in ISA.special_registers:
            legal = [r.number for r in ISA.special_registers[kind].values() if not r.reserved]
            values[name] = random.choice(legal)
        elif kind in ("gpr", "wdr"):
            values[name] = random.choice((0, 2, 3, 4) if kind == "gpr" else (0, 1, 2))
        else:
            often_zero = 0 in field.values and random.random() < 0.3
            values[name] = 0 if often_zero else random.choice(field.values)
    if instruction.mnemonic in ("lw", "sw", "bn.lid", "bn.sid"):
        values["imm" if "imm" in values else "offset"] = 0
    return instruction.encoding.encode(values)


def random_state(random, mnemonic):
    """The value and the secret bits of registers, by name, and of DMEM words, by address."""
    state = {
        place: (pattern(random, width), pattern(random, width) * (random.random() < 0.6))
        for place, width in (WIDTHS | dict.fromkeys(range(0, 4 * DMEM_WORDS, 4), 32)).items()
    }
    if mnemonic in ("lw", "sw", "bn.lid", "bn.sid", "bn.movr", "jalr"):
        state["x2"] = random.choice((0, 32)), 32 * (random.random() < 0.1)
        state["x3"] = random.randrange(3), int(random.random() < 0.1)
    return state


def step(engine, values):
    """What an observer sees of one instruction, and the values after it."""
    for place, value in values.items():
        if place in WIDTHS:
            engine.set_register(place, value)
        else:
            engine.write_dmem(place, value.to_bytes(4, "little"))
    try:
        engine.run(1)
    except DeadlockError:
        return "deadlock", values
    return (engine.pc, engine.cycles, engine.err_bits, engine.loop_stack()), {
        place: engine.register(place)
        if place in WIDTHS
        else int.from_bytes(engine.read_dmem(place, 4), "little")
        for place in values
    }


@pytest.mark.parametrize("mnemonic", ISA.instructions)
def test_rule_is_sound(mnemonic):
    random, compared = Random(mnemonic), 0
    for _ in range(TRIALS):
        word = random_word(random, ISA.instructions[mnemonic])
        image = Image(ISA.config, word.to_bytes(4, "little"), b"")
        state = random_state(random, mnemonic)
        tracker = TrackingEngine(image, Environment())
        for place, (_, bits) in state.items():
            mark = tracker.set_taint if place in WIDTHS else tracker.shadow.store_word
            mark(place, Taint(bits, 1))
        seen, after = step(tracker, {place: value for place, (value, _) in state.items()})
        if tracker.shadow.leaks:
            continue
        for _ in range(TWINS):
            flipped = {
                place: value ^ bits & random.choice((-1, random.getrandbits(256)))
                for place, (value, bits) in state.items()
            }
            twin_seen, twin_after = step(PythonEngine(image, Environment()), flipped)
            assert twin_seen == seen, image.operations
            if seen == "deadlock" or tracker.err_bits:
                continue
            compared += 1
            for place in state:
                taint = (tracker.taint if place in WIDTHS else tracker.shadow.load_word)(place)
                moved = after[place] ^ twin_after[place]
                assert not moved & ~taint.bits, (place, image.operations)
                assert bool(taint.sources) or not taint.bits
    assert compared
