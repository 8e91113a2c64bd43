"""The kinds of value that only `otbn bench` takes."""

import re
from collections.abc import Callable, Iterable
from itertools import chain
from typing import TypeVar

import click

Command = TypeVar("Command", bound=Callable[..., object])


def list_option(
    *declarations: str, choices: Iterable[str], summary: str
) -> Callable[[Command], Command]:
    """An option that may be repeated, or list its names with commas."""
    choice = click.Choice(list(choices), case_sensitive=False)

    def parse(context: click.Context, option: click.Parameter, given: tuple[str]) -> list[str]:
        words = chain.from_iterable(value.split(",") for value in given)
        return list(dict.fromkeys(choice.convert(word.strip(), option, context) for word in words))

    return click.option(
        *declarations, multiple=True, callback=parse, metavar="NAME,...", help=summary
    )


def parse_shard(_context: click.Context, _option: click.Parameter, given: str) -> tuple[int, int]:
    """From 1/N to N/N, as people count; the result counts from 0."""
    found = re.fullmatch(r"\s*(\d{1,9})/(\d{1,9})\s*", given)
    if not found or not 1 <= int(found[1]) <= int(found[2]):
        raise click.BadParameter(f"{given!r} is not I/N with I from 1 to N")
    return int(found[1]) - 1, int(found[2])
