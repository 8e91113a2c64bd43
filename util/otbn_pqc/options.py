"""Options that several commands share."""

import click

from otbn_isa.config import parse_timing
from otbn_pqc.backends import BACKENDS
from otbnsim.simulator import DEFAULT_BACKEND, MAX_CYCLES

backend_option = click.option(
    "--backend",
    type=click.Choice(BACKENDS, case_sensitive=False),
    default=DEFAULT_BACKEND,
    show_default=True,
    help="What executes the program.",
)

max_cycles_option = click.option(
    "--max-cycles",
    type=click.IntRange(1, (1 << 63) - 1),
    metavar="N",
    default=MAX_CYCLES,
    help=f"Give up after this many cycles.  [default: {MAX_CYCLES:,}]",
)

timing_option = click.option(
    "--timing",
    metavar="NAME=CYCLES",
    multiple=True,
    callback=lambda _context, _option, texts: parse_timing(texts),
    help="Let an instruction, or a class such as mulvm, take so many cycles. Repeatable.",
)

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
