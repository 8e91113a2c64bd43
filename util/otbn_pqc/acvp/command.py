"""`otbn acvp`."""

import json

import click

from otbn_isa import InputError
from otbn_isa.command_line import config_option
from otbn_isa.errors import located
from otbn_isa.files import MIB, or_stdin, read_text
from otbn_isa.isa import variant_name
from otbn_pqc.acvp.response import Responder
from otbn_pqc.options import backend_option, timing_option

MAX_PROMPT_BYTES = 256 * MIB


@click.command("acvp")
@config_option
@timing_option
@backend_option
@click.option("--with-cycles", is_flag=True, help='Add "cycles" to each test.')
@click.argument("prompt")
def acvp_command(
    config: str, timing: dict[str, int], backend: str, with_cycles: bool, prompt: str
) -> None:
    """Print the response to an ACVP prompt."""
    config = variant_name(config, timing)
    try:
        document = json.loads(read_text(or_stdin(prompt), MAX_PROMPT_BYTES))
    except InputError:
        raise
    except (ValueError, RecursionError) as error:
        raise InputError(f"{prompt}: not valid JSON: {error}") from None
    with located(prompt):
        response = Responder(config, backend, with_cycles).respond(document)
    click.echo(json.dumps(response, indent=2))
