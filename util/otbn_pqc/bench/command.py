"""`otbn bench`."""

import json
from dataclasses import asdict

import click

from otbn_isa.command_line import config_option, fail
from otbn_pqc.options import backend_option, json_option

MAX_ITERATIONS = 100_000


@click.command("bench")
@config_option
@backend_option
@json_option
@click.option(
    "--iterations",
    type=click.IntRange(1, MAX_ITERATIONS),
    metavar="N",
    default=121,  # One for each message of data/signing.yml.
    show_default=True,
    help="Runs of each operation.",
)
def bench_command(config: str, backend: str, as_json: bool, iterations: int) -> None:
    """Run and check every operation, and print its cycles."""
    # Imported here, so that the other commands do not wait for the oracles and for rich.
    from otbn_pqc.bench.campaign import run_campaign
    from otbn_pqc.bench.table import print_table

    rows = run_campaign(config, backend, iterations)
    if as_json:
        report = {"config": config, "backend": backend, "iterations": iterations}
        results = [{k: v for k, v in asdict(row).items() if v is not None} for row in rows]
        click.echo(json.dumps(report | {"results": results}, indent=2))
    else:
        print_table(rows, config, iterations)
    if wrong := [f"{row.parameter_set} {row.operation}" for row in rows if row.wrong_outputs]:
        fail(f"wrong outputs from {', '.join(wrong)}")
