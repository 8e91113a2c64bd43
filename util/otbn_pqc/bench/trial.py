"""What the campaign asks of a scheme."""

import hashlib
from collections.abc import Callable
from functools import cache
from importlib import resources
from operator import sub
from typing import Any, NamedTuple, TypeVar

import yaml

from otbn_pqc.apps import Outputs, recorded_runs
from otbn_pqc.results import Timed
from otbnsim import Program
from otbnsim.parts import Parts

Result = TypeVar("Result", bound=Timed)


class Trial(NamedTuple):
    """The machine and the inputs for one run of each operation of a parameter set."""

    config: str
    backend: str
    parameter_set: str  # For kernels, the scheme.
    iteration: int
    seed: int = 0
    quantiles: int = 0  # If not 0, signing takes one of so many typical messages, not a fresh one.

    def seeded(self, purpose: str, size: int) -> bytes:
        """An input that is the same on every machine, however long the campaign."""
        label = f"{self.parameter_set} {self.iteration} {purpose}"
        return hashlib.shake_256(f"{label} {self.seed or ''}".strip().encode()).digest(size)


class Sample(NamedTuple):
    """One checked run. The backend `soc` has no `outputs` to look into."""

    result: Timed
    correct: bool
    outputs: Outputs | None
    idle: Outputs | None = None  # Of a kernel: a run of its app that does not call it.

    def counts(self) -> list[int] | None:
        """The instructions and stalls of each of the program's parts."""
        if not self.outputs:
            return None
        parts = parts_of(self.outputs.simulator.program)
        counts = self.outputs.simulator.tally(parts)
        return list(map(sub, counts, self.idle.simulator.tally(parts))) if self.idle else counts


Operations = dict[str, Callable[[], Sample]]


def sample(run: Callable[[], Result], check: Callable[[Result], bool]) -> Sample:
    with recorded_runs() as runs:
        result = run()
    return Sample(result, check(result), runs[0] if runs else None)


@cache
def parts_of(program: Program) -> Parts:
    return Parts(program)


@cache
def load_data(name: str) -> Any:
    return yaml.safe_load(resources.files("otbn_pqc").joinpath("data", name).read_bytes())
