"""Entry point of otbn_sim_test."""

import click

from otbn_isa.command_line import EXIT_FAILED, run_command
from otbnsim.cases.case import Case, State
from otbnsim.cases.formats import read_dexp, read_exp, read_testcase
from rules.otbn_testing.programs import Programs


@click.command()
@click.option("--exp")
@click.option("--dexp")
@click.option("--testcase")
def sim_test(exp: str | None, dexp: str | None, testcase: str | None) -> int:
    outputs = State(read_exp(exp) if exp else {}, read_dexp(dexp) if dexp else {})
    case = read_testcase(testcase) if testcase else Case(outputs=outputs)
    mismatches = case.run(Programs()())
    click.echo("\n".join(mismatches) or "The results are as expected.")
    return EXIT_FAILED if mismatches else 0


if __name__ == "__main__":
    run_command(sim_test)
