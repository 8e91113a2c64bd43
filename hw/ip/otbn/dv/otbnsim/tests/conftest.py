import os
from functools import cache

import pytest

from otbn_isa import assemble, link
from otbnsim import Environment, Program, Simulator


@pytest.fixture(params=os.environ.get("BACKENDS", "native python").split())
def backend(request):
    return request.param


@pytest.fixture(scope="session")
def build(tmp_path_factory):
    """Source text to the path of its ELF file. Both backends share one build."""

    @cache
    def build(source, config="ext", gc_sections=False):
        directory = tmp_path_factory.mktemp("program")
        (directory / "main.s").write_text(source + "\n")
        assemble([directory / "main.s"], directory / "main.o", config)
        link([directory / "main.o"], directory / "main.elf", config, gc_sections=gc_sections)
        return directory / "main.elf"

    return build


@pytest.fixture(scope="session")
def load(build):
    return cache(lambda source, config="ext": Program(build(source, config), config))


@pytest.fixture
def start(load, backend):
    """Source text to a simulator that is about to run it. Other keywords set registers."""

    def start(source, config="ext", environment=None, **registers):
        environment = Environment(**environment or {})
        simulator = Simulator(load(source, config), backend=backend, environment=environment)
        for name, value in registers.items():
            simulator.set_register(name, value)
        return simulator

    return start


@pytest.fixture
def watch(start):
    """On `opentitan`, what a CSR reads in each of the cycles after some code."""

    def watch(source, csr, cycles, **registers):
        reads = f".rept {cycles}\n csrrs x31, {csr}, x0\n.endr"
        simulator = start(f"{source}\nwatch: {reads}\necall", "opentitan", **registers)
        simulator.set_breakpoints([simulator.program.symbol("watch").address])
        simulator.resume()
        return [simulator.step() or simulator.register("x31") for _ in range(cycles)]

    return watch
