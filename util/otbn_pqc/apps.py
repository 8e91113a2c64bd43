"""Runs the apps that the package carries, or that ./otbn builds on first use.

An app is one operation of one parameter set: an ELF whose DMEM symbols are its inputs and outputs.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from importlib import resources
from pathlib import Path

from otbn_isa import InputError
from otbn_isa.config import get_config
from otbnsim import Program, Simulator
from otbnsim.rtl.models import build

APP_MESSAGE_BYTES = 2048  # The most of M' that an app holds.

# Configurations that differ in timing alone share their code.
_RUNS_CODE_OF = {"extpp": "ext"}

# OpenTitan's hardened booleans.
_BOOLEANS = {0x739: True, 0x1D4: False}


def hardened(value: bool) -> bytes:
    """A boolean as an app reads it."""
    (word,) = (word for word, meaning in _BOOLEANS.items() if meaning == value)
    return word.to_bytes(4, "little")


class AppError(RuntimeError):
    """An app faulted or gave no answer. No input should cause this."""


def boolean(word: int, symbol: str) -> bool:
    if word not in _BOOLEANS:
        raise AppError(f"an app left {word:#x} in {symbol}, which is neither true nor false")
    return _BOOLEANS[word]


def has_app(name: str, config: str) -> bool:
    return _path(name, config).is_file()


class Outputs:
    """What one run of an app left in DMEM."""

    def __init__(self, simulator: Simulator, inputs: Mapping[str, bytes]) -> None:
        self.simulator = simulator
        # The bytes that the host has written or read at each symbol.
        self.transferred = {symbol: len(data) for symbol, data in inputs.items()}
        self.cycles = simulator.cycles

    def __getitem__(self, symbol: str) -> bytes:
        try:
            data = self.simulator.read(symbol)
        except InputError as error:
            raise AppError(f"an app left no output: {error}") from None
        self.transferred[symbol] = len(data)
        return data

    def boolean(self, symbol: str) -> bool:
        return boolean(int.from_bytes(self[symbol], "little"), symbol)


_recording: ContextVar[list[Outputs]] = ContextVar("recording")


@contextmanager
def recorded_runs() -> Iterator[list[Outputs]]:
    """Collects the runs that the block causes, for a benchmark to look into."""
    runs: list[Outputs] = []
    token = _recording.set(runs)
    try:
        yield runs
    finally:
        _recording.reset(token)


class _Intercepted(Exception):  # noqa: N818 - It is no error.
    def __init__(self, simulator: Simulator) -> None:
        self.simulator = simulator


_intercepting = ContextVar("intercepting", default=False)


def intercept_run(call: Callable[[], object]) -> Simulator:
    """The first run that `call` would make, with its inputs written and no instruction executed."""
    token = _intercepting.set(True)
    try:
        call()
    except _Intercepted as run:
        return run.simulator
    finally:
        _intercepting.reset(token)
    raise AppError("no app was started")


class App:
    def __init__(self, name: str, config: str | None, backend: str) -> None:
        self._name = name
        self._config = get_config(config).name
        self._backend = backend
        # Any build comes now, before the work spreads over processes.
        if not has_app(name, self._config):
            raise InputError(f"{self._config} has no app {name}; choose another configuration")

    @property
    def program(self) -> Program:
        return _program(self._name, self._config)

    def run(self, **inputs: bytes) -> Outputs:
        simulator = self.start()
        for symbol, data in inputs.items():
            simulator.write(symbol, data)
        return self.finish(simulator, inputs)

    def start(self) -> Simulator:
        return Simulator(self.program, backend=self._backend)

    def finish(self, simulator: Simulator, inputs: Mapping[str, bytes]) -> Outputs:
        if _intercepting.get():
            raise _Intercepted(simulator)
        if fault := simulator.run().fault:
            raise AppError(f"{self._name} stopped with {fault}")
        outputs = Outputs(simulator, inputs)
        _recording.get([]).append(outputs)
        return outputs


def _path(name: str, config: str) -> Path:
    row = get_config(config).row
    kind = "kernels" if name.endswith("_kernels") else "apps"
    return _directory(kind, _RUNS_CODE_OF.get(row, row)) / f"{name}.elf"


@cache
def _directory(kind: str, row: str) -> Path:
    """The kernels are built apart, so that comparing all machines does not wait for every app."""
    packaged = Path(str(resources.files("otbn_pqc").joinpath("data", "apps", row)))
    if packaged.exists():
        return packaged
    return build("the directory", "sw/otbn/crypto", f"{kind}/{row}", "//util:otbn_pqc")


@cache
def _program(name: str, config: str) -> Program:
    return Program(_path(name, config), config)
