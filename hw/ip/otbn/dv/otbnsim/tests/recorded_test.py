"""Programs end as they did on other simulators.

The results in programs/base and programs/opentitan were recorded on that of OpenTitan 34ceb5eb, and
those in programs/ext on that of "Towards ML-KEM & ML-DSA on OpenTitan".
"""

import json
import re
from pathlib import Path

import pytest

from otbnsim import Program, Simulator

PROGRAMS = Path(__file__).parent / "programs"
CONFIGS = {"base": ["base", "kmac", "ext", "extpp"], "ext": ["ext", "extpp"]}
SOURCES = sorted(source for suite in CONFIGS for source in PROGRAMS.glob(f"{suite}/*.s"))
ON_OPENTITAN = sorted([*PROGRAMS.glob("base/*.s"), *PROGRAMS.glob("opentitan/*.s")])
ON_MAX = [source for source in SOURCES if not re.search(r"bn\.(mulv|trn)", source.read_text())]


def test_the_programs_are_there():
    assert {source.parent.name for source in ON_MAX} == set(CONFIGS)
    assert {source.parent.name for source in ON_OPENTITAN} == {"base", "opentitan"}


def name(path):
    return f"{path.parent.name}/{path.stem}"


def run_as_recorded(source, program, backend):
    """Returns the simulator, and the recorded cycles if there are any."""
    recorded = json.loads(source.with_suffix(".json").read_text())
    registers = {name: int(value, 16) for name, value in recorded.get("registers", {}).items()}
    simulator = Simulator(program, backend=backend)
    result = simulator.run()
    assert result.err_bits == recorded["err_bits"]
    assert result.instructions == recorded["instructions"]
    assert simulator.registers.items() >= registers.items()
    return simulator, recorded.get("cycles", recorded.get("reference_cycles"))


@pytest.mark.parametrize("source", SOURCES, ids=name)
def test_recorded(source, build, backend):
    suite = source.parent.name
    for config in CONFIGS[suite]:
        program = Program(build(source.read_text(), suite), config)
        simulator, cycles = run_as_recorded(source, program, backend)
        if cycles is not None:
            # The recording is of the multi-cycle multiplier.
            costs = simulator.statistics.by_mnemonic.items() if config == "extpp" else ()
            saved = sum(
                cost.instructions * (11 if "mulvm" in mnemonic else 3)
                for mnemonic, cost in costs
                if mnemonic.startswith("bn.mulv")
            )
            assert simulator.cycles == cycles - saved


@pytest.mark.parametrize("source", ON_MAX, ids=name)
def test_recorded_on_max(source, load, backend):
    simulator, cycles = run_as_recorded(source, load(source.read_text(), "max"), backend)
    if "kmac" in source.stem:
        assert simulator.cycles < cycles
    elif cycles is not None:
        assert simulator.cycles == cycles


@pytest.mark.parametrize("backend", ["python", "native"])
@pytest.mark.parametrize("source", ON_OPENTITAN, ids=name)
def test_recorded_on_opentitan(source, load, backend):
    simulator, cycles = run_as_recorded(source, load(source.read_text(), "opentitan"), backend)
    assert cycles in (simulator.cycles, None)
