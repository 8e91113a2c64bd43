"""Entry point of otbn_consttime_test."""

from typing import Any

import click

from otbn_isa.command_line import run_command
from otbnsim.consttime.options import check_and_print, check_options
from rules.otbn_testing.programs import Programs


@click.command()
@check_options
@click.argument("testcases", nargs=-1)
def consttime_test(**options: Any) -> int:
    return check_and_print(Programs()().program, **options)


if __name__ == "__main__":
    run_command(consttime_test)
