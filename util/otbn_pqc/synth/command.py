"""`otbn synth`."""

import json
import os
from collections.abc import Callable, Iterable
from typing import TypeVar

import click

from otbn_isa.command_line import fail
from otbn_isa.config import rtl_configs
from otbn_isa.errors import InputError
from otbn_pqc.options import json_option
from otbn_pqc.synth.designs import UNITS

F = TypeVar("F", bound=Callable[..., None])


def _subset_option(name: str, choices: Iterable[str], what: str) -> Callable[[F], F]:
    """A repeatable option. Its values arrive once each, in the order of `choices`."""
    ordered = list(choices)
    return click.option(
        f"--{name}",
        f"{name}s",
        type=click.Choice(ordered, case_sensitive=False),
        multiple=True,
        callback=lambda _context, _option, given: [each for each in ordered if each in given],
        help=f"{what} May be repeated; the default is all.",
    )


@click.command("synth")
@_subset_option("config", rtl_configs(), "A machine.")
@_subset_option("unit", UNITS, "A part of the design.")
@_subset_option("flow", ("fpga", "generic", "liberty"), "What to map it to.")
@click.option("--liberty", metavar="FILE", help="A cell library, for area and critical path.")
@click.option(
    "--jobs",
    type=click.IntRange(min=1),
    metavar="N",
    help="Runs of Yosys at a time; the default is one for each core.",
)
@json_option
def synth_command(
    configs: list[str],
    units: list[str],
    flows: list[str],
    liberty: str | None,
    jobs: int | None,
    as_json: bool,
) -> None:
    """Synthesise the RTL with Yosys, and print its size and delay."""
    # Imported here, so that the other commands do not wait for rich.
    from otbn_pqc.synth import yosys
    from otbn_pqc.synth.campaign import plan, run_campaign
    from otbn_pqc.synth.flows import FPGA, GENERIC, Flow
    from otbn_pqc.synth.liberty import liberty_flow
    from otbn_pqc.synth.table import print_tables

    if flows and ("liberty" in flows) != (liberty is not None):
        raise InputError("--flow liberty and --liberty FILE need each other")
    available: list[Flow] = [FPGA, GENERIC]
    if liberty is not None:
        available.append(liberty_flow(liberty))
    chosen = [flow for flow in available if flow.name in flows] or available
    try:
        rows = plan(configs or list(rtl_configs()), units or UNITS)
        run_campaign(rows, chosen, jobs or len(os.sched_getaffinity(0)))
    except yosys.YosysError as error:
        fail(error)
    if as_json:
        results = [
            {"unit": row.unit, "config": config} | {f.name: row.figures[f.name] for f in chosen}
            for row in rows
            for config in row.configs
        ]
        click.echo(json.dumps({"yosys": yosys.version(), "results": results}, indent=2))
    else:
        print_tables(rows, [flow.name for flow in chosen])
