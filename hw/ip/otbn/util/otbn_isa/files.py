"""Bounded reading and all-or-nothing writing of users' files."""

import io
import os
import secrets
import stat
from functools import partial
from pathlib import Path
from typing import NamedTuple

from otbn_isa.errors import InputError

StrPath = str | os.PathLike[str]
MIB = 1 << 20


class Output(NamedTuple):
    path: StrPath
    data: bytes
    secret: bool = False  # Then the file has mode 0600 from its first byte on.


def or_stdin(argument: str) -> str:
    """The path that a command's argument stands for."""
    return "/dev/stdin" if argument == "-" else argument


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
    write_together(Output(path, data))


def write_together(*outputs: Output) -> None:
    """Replace no file until all have been written in full."""
    streams = [output for output in outputs if _is_stream(output.path)]
    drafts: list[tuple[Path, StrPath]] = []
    try:
        for path, data, secret in (output for output in outputs if output not in streams):
            draft = Path(os.path.realpath(path)).with_name(f".otbn-{secrets.token_hex(8)}")
            with open(
                draft, "xb", opener=partial(os.open, mode=0o600 if secret else 0o666)
            ) as file:
                drafts.append((draft, path))
                file.write(data)
        for path, data, secret in streams:
            with open(path, "ab") as file:
                if secret and os.path.isfile(path):  # Standard output, redirected.
                    os.fchmod(file.fileno(), 0o600)
                file.write(data)
        for draft, path in drafts:
            draft.replace(os.path.realpath(path))
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from error
    finally:
        for draft, _ in drafts:
            draft.unlink(missing_ok=True)


def _is_stream(path: StrPath) -> bool:
    """True for what a rename must not replace, such as a pipe or a device."""
    try:
        return not stat.S_ISREG(os.stat(path).st_mode) or os.fspath(path) == "/dev/stdout"
    except OSError as error:  # Opening it will report anything but a new name.
        return not isinstance(error, FileNotFoundError) or not os.path.basename(path)


def refuse_overwrite(output: StrPath, inputs: list[StrPath]) -> None:
    if any(os.path.realpath(output) == os.path.realpath(path) for path in inputs):
        raise InputError(f"{output} is both an input and the output")
