"""Options that several commands share."""

import click

from otbn_pqc.backends import BACKENDS
from otbnsim.simulator import DEFAULT_BACKEND

backend_option = click.option(
    "--backend",
    type=click.Choice(BACKENDS, case_sensitive=False),
    default=DEFAULT_BACKEND,
    show_default=True,
    help="What executes the program.",
)

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
