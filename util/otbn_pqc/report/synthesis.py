"""Reads the JSON of `otbn synth`."""

import json
import math
from typing import Any, NamedTuple

from otbn_isa.errors import InputError
from otbn_isa.files import MIB, StrPath, read_text

MAX_JSON_BYTES = MIB

# Each flow's measure of size, with the most telling first.
_SIZES = {"liberty": ("area", "area"), "generic": ("gates", "gates"), "fpga": ("luts", "LUTs")}


class Synthesis(NamedTuple):
    """The whole OTBN block, by configuration."""

    measure: str
    sizes: dict[str, float]
    periods_ns: dict[str, float]  # Only the flow `liberty` gives them.
    results: list[Any]  # The entries that these come from.


def _positive(value: float) -> float:
    if not 0 < value < math.inf:
        raise ValueError(value)
    return value


def read_synthesis(path: StrPath) -> Synthesis:
    text = read_text(path, MAX_JSON_BYTES)
    try:
        results = [row for row in json.loads(text)["results"] if row["unit"] == "otbn"]
        flow = next(flow for flow in _SIZES if all(flow in row for row in results))
        key, measure = _SIZES[flow]
        figures = {row["config"].lower(): row[flow] for row in results}
        sizes = {config: _positive(each[key]) for config, each in figures.items()}
        timed = figures if flow == "liberty" else {}
        periods = {config: _positive(each["critical_path_ns"]) for config, each in timed.items()}
    except (ValueError, KeyError, TypeError, AttributeError, StopIteration, RecursionError):
        raise InputError(f"{path}: not the output of `otbn synth --json`") from None
    if not results:
        raise InputError(f"{path}: has no results for the unit otbn, the whole block")
    return Synthesis(measure, sizes, periods, results)
