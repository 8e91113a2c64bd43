"""The error that every layer raises for input that it cannot use."""

from collections.abc import Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """Bad usage or input. The message is one line that names the cause."""


@contextmanager
def located(place: str) -> Iterator[None]:
    """Say where an error in the input is."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None
