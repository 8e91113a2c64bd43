"""Measures the speed of the rtl backend, in cycles of the program for each second of CPU time."""

import statistics
import time

import click

from hw.ip.otbn.dv.rtl_checks.workloads import CONFIGS, Workload, mldsa, mlkem
from otbnsim import Simulator


def _speed(workload: Workload) -> float:
    start = time.process_time()
    cycles = workload.run_on(Simulator(workload.program, backend="rtl"))
    return cycles / (time.process_time() - start)


@click.command(help=__doc__)
@click.option("--config", "configs", multiple=True, default=CONFIGS, show_default=True)
@click.option("--rounds", type=click.IntRange(1), default=5, show_default=True)
def main(configs: tuple[str, ...], rounds: int) -> None:
    for config in configs:
        for workload in (mlkem(config, 768)[2], mldsa(config, 65)[1]):
            speed = statistics.median(_speed(workload) for _ in range(rounds))
            click.echo(f"{config:6} {workload.app:16} {speed:9,.0f} cycles/s")


if __name__ == "__main__":
    main()
