"""What the campaign asks of a scheme."""

import hashlib
from importlib import resources
from typing import Any, NamedTuple

import yaml

from otbn_pqc.results import Timed


class Trial(NamedTuple):
    """One run of each operation of a parameter set."""

    parameter_set: str
    iteration: int
    iterations: int
    config: str
    backend: str

    def seeded(self, purpose: str, size: int) -> bytes:
        """An input that is the same in every campaign, and on every machine."""
        label = f"{self.parameter_set} {self.iteration} {purpose}"
        return hashlib.shake_256(label.encode()).digest(size)


class Sample(NamedTuple):
    operation: str
    result: Timed
    correct: bool
    attempts: int = 1


def load_data(name: str) -> Any:
    return yaml.safe_load(resources.files("otbn_pqc").joinpath("data", name).read_bytes())
