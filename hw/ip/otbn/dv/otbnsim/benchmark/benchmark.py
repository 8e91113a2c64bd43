"""Measures the simulator's speed, the cost of setting up a run, and its memory."""

import contextlib
import resource
import statistics
import time
from collections.abc import Callable
from functools import partial
from random import Random

import click
from rich.console import Console
from rich.table import Table

from otbnsim import Program, SimulationError, Simulator
from otbnsim.parts import Parts
from otbnsim.simulator import MAX_CYCLES

_OWN = "hw/ip/otbn/dv/otbnsim/benchmark/{}.elf"
_KEYGEN = "sw/otbn/crypto/mlkem/{}/mlkem768_keygen.elf"

# The file, the configuration and the input symbols.
_WORKLOADS = {
    "Montgomery multiplication": (_OWN.format("montgomery"), "base", ["operands"]),
    "ML-KEM-768 keygen, ext": (_KEYGEN.format("ext"), "ext", ["seed_d", "seed_z"]),
    "ML-KEM-768 keygen, max": (_KEYGEN.format("max"), "max", ["seed_d", "seed_z"]),
    "Butterflies, opentitan": (_OWN.format("butterflies"), "opentitan", ["operands"]),
    "SHAKE128, opentitan": (_OWN.format("squeeze"), "opentitan", []),
    "B2A and URND, opentitan": (_OWN.format("convert"), "opentitan", []),
}
_ROUNDS = 5


def _run(
    program: Program, backend: str, inputs: dict[str, bytes], parts: Parts | None = None
) -> int:
    simulator = Simulator(program, backend=backend)
    for symbol, data in inputs.items():
        simulator.write(symbol, data)
    result = simulator.run()
    if result.fault:
        raise click.ClickException(str(result.fault))
    if parts:
        simulator.tally(parts)
    return result.cycles


def _cpu_seconds(job: Callable[[], object], budget: float) -> float:
    """The CPU time of one call: the median of a few rounds' means."""
    means = []
    for _ in range(_ROUNDS):
        start, calls = time.process_time(), 0
        while (spent := time.process_time() - start) < budget / _ROUNDS:
            job()
            calls += 1
        means.append(spent / calls)
    return statistics.median(means)


def _peak_megabytes() -> str:
    return f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6:.0f} MB"


@click.command(help=__doc__)
@click.option(
    "--seconds",
    type=click.FloatRange(0.01),
    default=2.0,
    show_default=True,
    help="CPU time for each speed.",
)
def main(seconds: float) -> None:
    table = Table("Workload", "Backend", "Cycles", "Mcycles/s", "Profiled", "Set-up, ms", box=None)
    random = Random(0)
    for name, (path, config, symbols) in _WORKLOADS.items():
        program = Program(path, config)
        inputs = {symbol: random.randbytes(program.symbol(symbol).size) for symbol in symbols}
        for backend in ("native", "python"):
            run = partial(_run, program, backend, inputs)
            cycles = run()  # Only the first run of a program decodes it.
            speed = cycles / _cpu_seconds(run, seconds) / 1e6
            profiled = cycles / _cpu_seconds(partial(run, Parts(program)), seconds) / 1e6
            setup = _cpu_seconds(partial(Simulator, program, backend=backend), seconds / 10) * 1e3
            table.add_row(
                name, backend, f"{cycles:,}", f"{speed:.2f}", f"{profiled:.2f}", f"{setup:.3f}"
            )
    Console().print(table)
    click.echo(f"Peak memory: {_peak_megabytes()}")

    endless = Simulator(Program(_OWN.format("endless"), "ext"))
    for limit in (MAX_CYCLES // 100, MAX_CYCLES):
        with contextlib.suppress(SimulationError):
            endless.run(limit)
        click.echo(f"After {endless.cycles:,} cycles of one run: {_peak_megabytes()}")


if __name__ == "__main__":
    main()
