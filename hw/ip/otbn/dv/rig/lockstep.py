"""Runs one program on two engines, and compares all that they show."""

from random import Random
from typing import NamedTuple

from otbnsim import Environment
from otbnsim.engine import REGISTER_BITS, Engine, EngineFactory
from otbnsim.errors import DeadlockError
from otbnsim.image import Image

_CYCLES_PER_WORD = 40  # More than a program needs, unless a wild jump has made it endless.
_STRIDES = (1, 1, 2, 5, 10, 20, 40)  # Short enough that few results are overwritten unseen.


class MismatchError(Exception):
    pass


class Outcome(NamedTuple):
    engine: Engine  # The reference, as the run left it.
    deadlock: str | None


def compare(
    image: Image, environment: Environment, reference: EngineFactory, candidate: EngineFactory
) -> Outcome:
    first, second = reference(image, environment), candidate(image, environment)
    strides = Random(image.code)
    limit = _CYCLES_PER_WORD * sum(map(bool, image.code[::4])) + 2000
    deadlock = None
    while not (first.done or deadlock) and first.cycles < limit:
        place = f"after cycle {first.cycles}, PC {first.pc:#x}"
        until = first.cycles + strides.choice(_STRIDES)
        deadlock = _run(first, until)
        _expect_equal({"deadlock": deadlock}, {"deadlock": _run(second, until)}, place)
        _expect_equal(_state(first), _state(second), place)
    _expect_equal(_totals(first, image), _totals(second, image), "at the end")
    return Outcome(first, deadlock)


def _run(engine: Engine, until: int) -> str | None:
    try:
        engine.run(until)
    except DeadlockError as reason:
        return str(reason)
    return None


def _state(engine: Engine) -> dict[str, object]:
    return {
        "pc": engine.pc,
        "cycles": engine.cycles,
        "done": engine.done,
        "err_bits": engine.err_bits,
        "call stack": engine.call_stack(),
        "loop stack": engine.loop_stack(),
        **{name: engine.register(name) for name in REGISTER_BITS},
    }


def _totals(engine: Engine, image: Image) -> dict[str, object]:
    size = image.config.dmem_size
    return {
        "DMEM": engine.read_dmem(0, size),
        "written words": engine.written_words(0, size // 4),
        "instructions": engine.instructions,
        "executions": list(engine.executions()),
        "waits": list(engine.waits()),
    }


def _expect_equal(expected: dict[str, object], actual: dict[str, object], place: str) -> None:
    if expected != actual:
        differences = (
            f"{name} is {actual[name]!r:.80}, not {value!r:.80}"
            for name, value in expected.items()
            if actual[name] != value
        )
        raise MismatchError(f"{place}: {'; '.join(differences)}")
