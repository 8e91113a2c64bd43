"""What a scheme's generator of test cases is built on."""

import json
import sys
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import NamedTuple, TypeVar

MODE_RANDOM = 0x2DD

_HARDENED = {True: 0x739, False: 0x1D4}

# By DMEM symbol. An int is one 32-bit word, and a bool a hardened one.
Values = Mapping[str, bytes | int | bool]

Scheme = TypeVar("Scheme")


class Case(NamedTuple):
    name: str
    inputs: Values
    outputs: Values


def write_cases(
    parameter_sets: Mapping[str, Scheme], operations: Iterable[Callable[[Scheme], Iterable[Case]]]
) -> None:
    """Write the cases that tests.bzl asks for. Each function is named after its operation."""
    _, parameter_set, operation, directory = sys.argv
    generate = {function.__name__: function for function in operations}[operation]
    for name, inputs, outputs in generate(parameter_sets[parameter_set]):
        with Path(directory, f"{name}.hjson").open("x") as file:
            json.dump({"input": _state(inputs), "output": _state(outputs)}, file, indent=2)


def _state(values: Values) -> dict[str, dict[str, str]]:
    return {"dmem": {symbol: _number(value) for symbol, value in values.items() if value != b""}}


def _number(value: bytes | int) -> str:
    if isinstance(value, bytes):
        return f"0x{value[::-1].hex()}"
    return f"{_HARDENED[value] if isinstance(value, bool) else value:#010x}"
