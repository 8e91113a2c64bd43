"""Bounded reading and all-or-nothing writing of users' files."""

import io
import os
import secrets
from pathlib import Path

from otbn_isa.errors import InputError

StrPath = str | os.PathLike[str]
MIB = 1 << 20


def read_bytes(path: StrPath, limit: int) -> bytes:
    try:
        with open(path, "rb") as file:
            # A pipe reports no size, so the read is bounded too.
            if os.fstat(file.fileno()).st_size <= limit >= len(data := file.read(limit + 1)):
                return data
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    raise InputError(f"{path}: larger than the limit of {limit // MIB} MiB")


def read_text(path: StrPath, limit: int) -> str:
    """Read UTF-8, with any line ending. Other bytes survive, since a comment may hold them."""
    raw = io.BytesIO(read_bytes(path, limit))
    text = io.TextIOWrapper(raw, encoding="utf-8-sig", errors="surrogateescape").read()
    if "\0" in text:
        raise InputError(f"{path}: holds NUL bytes, so it is binary or UTF-16; save it as UTF-8")
    return text


def write_whole(path: StrPath, data: bytes) -> None:
    """Replace `path` with `data`, or leave it as it was."""
    try:
        if os.path.exists(path) and not os.path.isfile(path):  # Such as /dev/stdout.
            Path(path).write_bytes(data)
            return
        target = Path(path).resolve()
        draft = target.with_name(f".otbn-{secrets.token_hex(8)}")
        try:
            draft.write_bytes(data)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from error


def refuse_overwrite(output: StrPath, inputs: list[StrPath]) -> None:
    if any(os.path.realpath(output) == os.path.realpath(path) for path in inputs):
        raise InputError(f"{output} is both an input and the output")
