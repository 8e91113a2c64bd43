"""A profile for programs: our JSON, and speedscope's."""

from typing import Any

from otbn_pqc.profile.measure import Profile
from otbn_pqc.profile.text import instruction_at
from otbn_pqc.sources import Sources, split_place
from otbnsim import Fault
from otbnsim.statistics import Cost

# speedscope knows its format by this name. Nothing fetches it.
_SPEEDSCOPE_SCHEMA = "https://www.speedscope.app/file-format-schema.json"


def as_json(name: str, profile: Profile, sources: Sources) -> dict[str, Any]:
    program, failure = profile.program, profile.failure
    return {
        "name": name,
        "config": program.config.name,
        **_cost(profile.total),
        "err_bits": int(failure.errors) if isinstance(failure, Fault) else 0,
        "error": str(failure) if failure else None,
        "functions": [
            {
                "name": function.name,
                "address": function.address,
                "calls": calls,
                **_cost(own),
                "inclusive_cycles": inclusive,
            }
            for function, (calls, own, inclusive) in profile.functions.items()
        ],
        "lines": [
            {**_place(place), "source": sources.text(place), **_cost(cost)}
            for place, cost in profile.lines.items()
        ],
        "addresses": [
            {
                "address": pc,
                "function": profile.extents.at(pc).name,
                "disassembly": instruction_at(program, pc),
                **_place(program.source_line(pc)),
                **_cost(cost),
            }
            for pc, cost in sorted(profile.addresses.items())
        ],
        "stacks": [
            {"functions": [function.name for function in stack], "cycles": cycles}
            for stack, cycles in profile.stacks.items()
        ],
    }


def as_speedscope(name: str, profile: Profile) -> dict[str, Any]:
    """One sample for each distinct stack, which weighs its cycles."""
    numbers = {function: number for number, function in enumerate(profile.functions)}
    places = ((each.name, profile.program.source_line(each.address)) for each in numbers)
    frames = [{"name": label, **(_place(place) if place else {})} for label, place in places]
    title = f"{name} on {profile.program.config.name}, in cycles"
    samples = {
        "type": "sampled",
        "name": title,
        "unit": "none",
        "startValue": 0,
        "endValue": profile.total.cycles,
        "samples": [[numbers[function] for function in stack] for stack in profile.stacks],
        "weights": list(profile.stacks.values()),
    }
    return {
        "$schema": _SPEEDSCOPE_SCHEMA,
        "exporter": "otbn profile",
        "name": title,
        "shared": {"frames": frames},
        "profiles": [samples],
    }


def _cost(cost: Cost) -> dict[str, int]:
    return {"cycles": cost.cycles, "instructions": cost.instructions, "stalls": cost.stalls}


def _place(place: str | None) -> dict[str, str | int | None]:
    file, line = split_place(place) if place else (None, None)
    return {"file": file, "line": line}
