"""Which commit a benchmark measures."""

import hashlib
import os
import subprocess
import uuid
from functools import cache
from pathlib import Path


@cache
def current_commit() -> str:
    """Its hash, with `-dirty` after any edit. A remote test has no checkout, and must be told."""
    if given := os.environ.get("OTBN_COMMIT"):
        return given
    try:
        _git("ls-files", "--error-unmatch", "__init__.py")  # Or the checkout is another project's.
        return _git("describe", "--always", "--dirty", "--abbrev=40", "--exclude=*")
    except (OSError, subprocess.CalledProcessError):
        return "unknown"


@cache
def current_sources() -> str:
    """Differs between any two states of the tracked files."""
    commit = current_commit()
    if commit == "unknown":
        return f"unknown {uuid.uuid4()}"  # So nothing is taken for the same machine.
    if commit.endswith("-dirty") and "OTBN_COMMIT" not in os.environ:
        return commit + hashlib.sha256(_git("diff", "--binary", "HEAD").encode()).hexdigest()
    return commit


def _git(*arguments: str) -> str:
    source = Path(__file__).resolve().parent
    command = ["git", *arguments]
    return subprocess.check_output(
        command, cwd=source, stderr=subprocess.DEVNULL, text=True
    ).strip()
