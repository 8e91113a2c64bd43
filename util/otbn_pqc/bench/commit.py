"""Which commit a benchmark measures.

Bazel runs this file by itself, as its workspace status command, to stamp the wheel.
"""

import hashlib
import os
import subprocess
import uuid
from functools import cache
from pathlib import Path

_HERE = Path(__file__).resolve().parent
_STAMP = _HERE.parent / "data/commit"  # Only an installed wheel has it.


@cache
def current_commit() -> str:
    """Its hash, with `-dirty` after any edit. A remote test has no checkout, and must be told."""
    if given := os.environ.get("OTBN_COMMIT"):
        return given
    if _STAMP.exists():
        return _STAMP.read_text()
    try:
        _git("ls-files", "--error-unmatch", "__init__.py")  # Or the checkout is another project's.
        edits = _git("status", "--porcelain", "--untracked-files=no")
        return _git("rev-parse", "HEAD") + ("-dirty" if edits else "")
    except (OSError, subprocess.CalledProcessError):
        return "unknown"


@cache
def current_sources() -> str:
    """Differs between any two states of the tracked files."""
    commit = current_commit()
    is_edited = commit.endswith("-dirty") and "OTBN_COMMIT" not in os.environ
    if commit == "unknown" or (is_edited and _STAMP.exists()):
        return f"{commit} {uuid.uuid4()}"  # So nothing is taken for the same machine.
    if is_edited:
        return commit + hashlib.sha256(_git("diff", "--binary", "HEAD").encode()).hexdigest()
    return commit


def _git(*arguments: str) -> str:
    command = ["git", "--no-optional-locks", *arguments]  # The user may be running Git too.
    return subprocess.check_output(command, cwd=_HERE, stderr=subprocess.DEVNULL, text=True).strip()


if __name__ == "__main__":
    print("STABLE_OTBN_COMMIT", current_commit())
