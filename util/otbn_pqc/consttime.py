"""`otbn consttime`: checks a user's program for leaks."""

from typing import Any

import click

from otbn_pqc.loading import Loader, loader_options
from otbnsim.consttime.options import check_and_print, check_options


@click.command("consttime")
@loader_options
@check_options
@click.option(
    "--testcase",
    "testcases",
    metavar="FILE",
    multiple=True,
    help="Run on these Hjson inputs and check the outputs; a directory stands for its files.",
)
@click.argument("files", metavar="SRC... | ELF", nargs=-1, required=True)
def consttime_command(loader: Loader, files: tuple[str, ...], **options: Any) -> int:
    """Run a program, and report branches and addresses that depend on a secret."""
    return check_and_print(loader.load(files), **options)
