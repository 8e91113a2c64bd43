"""Checks on callers' input that several modules share."""

import os
from collections.abc import Collection

from otbn_isa import InputError


def parameter_set(name: str, known: Collection[str]) -> str:
    """The standard's spelling of `name`."""
    if name.upper() not in known:
        raise InputError(f"unknown parameter set {name!r:.40}; choose from {', '.join(known)}")
    return name.upper()


def require_length(what: str, data: bytes, length: int, algorithm: str) -> None:
    if len(data) != length:
        raise InputError(f"{what} has {len(data)} bytes, but {algorithm} needs {length}")


def given_or_random(what: str, given: bytes | None, length: int, algorithm: str) -> bytes:
    data = os.urandom(length) if given is None else given
    require_length(what, data, length, algorithm)
    return data
