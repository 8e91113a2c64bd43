"""Flips stored bits of OTBN during real workloads, and counts the outcomes by group.

Fails if a flip in protected state corrupts a result silently.
"""

from collections import Counter
from random import Random

import click
from rich.console import Console
from rich.table import Table

from hw.ip.otbn.dv.rtl_checks.faults import Experiment, Verdict
from hw.ip.otbn.dv.rtl_checks.state_groups import GROUPS, Group, group_of
from hw.ip.otbn.dv.rtl_checks.workloads import CONFIGS, mldsa, mlkem


def _print_table(
    config: str, widths: dict[str, int], counts: Counter[tuple[Group, Verdict]]
) -> None:
    table = Table(config, "Bits", *(verdict.name.capitalize() for verdict in Verdict), box=None)
    for group in GROUPS:
        bits = sum(width for path, width in widths.items() if group_of(path) == group)
        name = group.name + " (unprotected)" * bool(group.unprotected_because)
        table.add_row(name, *(f"{n:,}" for n in (bits, *(counts[group, v] for v in Verdict))))
    Console(width=100).print(table)


@click.command(help=__doc__)
@click.option("--config", "configs", multiple=True, default=CONFIGS, show_default=True)
@click.option("--trials", default=4000, show_default=True, help="Per configuration.")
@click.option("--seed", default=1, show_default=True)
def main(configs: tuple[str, ...], trials: int, seed: int) -> None:
    failures = []
    for config in configs:
        random, counts = Random(f"{config} {seed}"), Counter[tuple[Group, Verdict]]()
        # ML-DSA takes several times as long, so it gets fewer trials.
        workloads, shares = [*mlkem(config, 512), mldsa(config, 44)[2]], (0.3, 0.3, 0.3, 0.1)
        for workload, share in zip(workloads, shares, strict=True):
            experiment = Experiment(workload)
            for trial, verdict in experiment.run(experiment.draw(random, round(share * trials))):
                group = group_of(trial.path)
                counts[group, verdict] += 1
                if verdict == Verdict.SILENT and not group.unprotected_because:
                    failures.append(f"{workload.app} on {config}: {trial}")
        _print_table(config, experiment.widths, counts)
    if failures:
        raise click.ClickException("\n".join(["silent corruption in protected state", *failures]))


if __name__ == "__main__":
    main()
