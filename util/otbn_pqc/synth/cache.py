"""Keeps what Yosys wrote, under a hash of all that it depends on."""

import gzip
import hashlib
import os
import zlib
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from otbn_isa.errors import InputError
from otbn_isa.files import write_whole
from otbn_pqc.synth import yosys


def _entry(script: str, files: Mapping[str, bytes]) -> Path:
    texts = (yosys.version(), script, *files)
    inputs = (*(text.encode() for text in texts), *files.values())
    key = hashlib.sha256(b"".join(hashlib.sha256(each).digest() for each in inputs))
    root = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    return root / "otbn-pqc" / "synth" / f"{key.hexdigest()}.gz"


def cached_run(script: str, files: Mapping[str, bytes]) -> bytes:
    """As `yosys.run`. An entry that fails gzip's checksum, or is empty, is computed afresh."""
    entry = _entry(script, files)
    with suppress(OSError, EOFError, zlib.error):
        if output := gzip.decompress(entry.read_bytes()):
            return output
    output = yosys.run(script, files)
    with suppress(OSError, InputError):  # A full or read-only cache must not lose the result.
        entry.parent.mkdir(parents=True, exist_ok=True)
        write_whole(entry, gzip.compress(output, compresslevel=1))
    return output
