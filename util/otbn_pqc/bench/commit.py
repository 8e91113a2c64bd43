"""Which commit a benchmark measures."""

import os
import subprocess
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


def _git(*arguments: str) -> str:
    source = Path(__file__).resolve().parent
    command = ["git", *arguments]
    return subprocess.check_output(
        command, cwd=source, stderr=subprocess.DEVNULL, text=True
    ).strip()
