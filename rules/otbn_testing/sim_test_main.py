"""Entry point of otbn_sim_test."""

import click

from otbn_isa.command_line import EXIT_FAILED, run_command
from otbnsim.cases.formats import read_case
from rules.otbn_testing.programs import Programs


@click.command()
@click.option("--exp")
@click.option("--dexp")
@click.option("--testcase")
def sim_test(exp: str | None, dexp: str | None, testcase: str | None) -> int:
    mismatches = read_case(exp, dexp, testcase).run(Programs()())
    click.echo("\n".join(mismatches) or "The results are as expected.")
    return EXIT_FAILED if mismatches else 0


if __name__ == "__main__":
    run_command(sim_test)
