"""Programs end as they did on other simulators.

The results in programs/base were recorded on that of OpenTitan 34ceb5eb, and those in programs/ext
on that of "Towards ML-KEM & ML-DSA on OpenTitan".
"""

import json
from pathlib import Path

import pytest

from otbnsim import Program, Simulator

PROGRAMS = Path(__file__).parent / "programs"
CONFIGS = {"base": ["base", "kmac", "ext", "extpp"], "ext": ["ext", "extpp"]}
SOURCES = sorted(PROGRAMS.glob("*/*.s"))


def test_the_programs_are_there():
    assert {source.parent.name for source in SOURCES} == set(CONFIGS)


@pytest.mark.parametrize("source", SOURCES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_recorded(source, build, backend):
    recorded = json.loads(source.with_suffix(".json").read_text())
    registers = {name: int(value, 16) for name, value in recorded.get("registers", {}).items()}
    cycles = recorded.get("cycles", recorded.get("reference_cycles"))
    suite = source.parent.name
    for config in CONFIGS[suite]:
        simulator = Simulator(Program(build(source.read_text(), suite), config), backend=backend)
        result = simulator.run()
        assert result.err_bits == recorded["err_bits"]
        assert result.instructions == recorded["instructions"]
        assert simulator.registers.items() >= registers.items()
        if cycles is not None:
            # The recording is of the multi-cycle multiplier.
            costs = simulator.statistics.by_mnemonic.items() if config == "extpp" else ()
            saved = sum(
                cost.instructions * (11 if "mulvm" in mnemonic else 3)
                for mnemonic, cost in costs
                if mnemonic.startswith("bn.mulv")
            )
            assert result.cycles == cycles - saved
