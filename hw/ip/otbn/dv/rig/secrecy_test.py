"""The secrecy rules of registers with a memory: flipping secret bits moves no public bit."""

from random import Random

import pytest

from hw.ip.otbn.dv.rig import kmac_interface, mai
from hw.ip.otbn.dv.rig.builder import POOL_WORDS, Builder
from otbn_isa.config import get_config
from otbnsim import Environment
from otbnsim.consttime.engine import TrackingEngine
from otbnsim.consttime.shadow import Taint
from otbnsim.model.engine import PythonEngine


def engines(image, random):
    """One that knows some words of DMEM as secret, and a twin with other values in them."""
    tracker, twin = TrackingEngine(image, Environment()), PythonEngine(image, Environment())
    for address in random.sample(range(0, 32 * POOL_WORDS, 4), random.choice((10, 60))):
        tracker.shadow.store_word(address, Taint(0xFFFFFFFF, 1))
        twin.write_dmem(address, random.randbytes(4))
    return tracker, twin


@pytest.mark.parametrize("shape", [kmac_interface.session, mai.operation])
def test_sessions_are_sound(shape):
    moved_reads = 0
    for seed in range(60):
        b = Builder(get_config("opentitan"), Random(seed))
        shape(b)
        shape(b)
        b.emit("ecall")
        image = b.image()
        tracker, twin = engines(image, b.random)
        while not tracker.done:
            operation = image.operations[tracker.pc // 4]
            for engine in (tracker, twin):
                engine.run(engine.cycles + 1)
            if tracker.shadow.leaks:
                break
            assert (tracker.pc, tracker.cycles) == (twin.pc, twin.cycles), seed
            if operation.mnemonic == "bn.wsrr":
                name = f"w{operation.operands['wd']}"
                moved = tracker.register(name) ^ twin.register(name)
                assert not moved & ~tracker.taint(name).bits, (seed, operation)
                moved_reads += bool(moved)
    assert moved_reads > 50
