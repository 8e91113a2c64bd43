"""pip's way to `./bazelw build //:wheel` (PEP 517). It runs on the host's Python, in the root."""

from __future__ import annotations

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NoReturn

from third_party.env.install import cache_directory, is_installed


class UnsupportedOperation(Exception):  # noqa: N818 (PEP 517 names it.)
    pass


def build_wheel(
    wheel_directory: str,
    config_settings: dict[str, str] | None = None,
    metadata_directory: str | None = None,
) -> str:
    # pip would read requires-python only from the finished wheel, minutes later.
    if sys.version_info < (3, 11):
        sys.exit("The otbn-pqc package needs Python 3.11 or later; ./otbn in a checkout does not.")
    options = shlex.split((config_settings or {}).get("bazel-options", ""))
    cache_directory().mkdir(parents=True, exist_ok=True)
    # Gigabytes go here, which a /tmp in memory may not hold. No server outlasts --batch.
    with TemporaryDirectory(prefix="pip-", dir=cache_directory()) as scratch:
        bazel = ["./bazelw", "--batch", f"--output_base={scratch}/output"]
        command = [*bazel, "build", f"--symlink_prefix={scratch}/", *options, "//:wheel"]
        if subprocess.call(command, stdin=subprocess.DEVNULL, env=_environment(scratch)):
            sys.exit("Bazel could not build the wheel.")
        (wheel,) = Path(scratch, "bin").glob("*.whl")
        shutil.copyfile(wheel, Path(wheel_directory, wheel.name))
    return wheel.name


def build_sdist(sdist_directory: str, config_settings: object = None) -> NoReturn:
    raise UnsupportedOperation("otbn-pqc has no source distribution: build a wheel from a checkout")


def _environment(scratch: str) -> dict[str, str]:
    environment = dict(os.environ)
    # Through this, pip's build isolation would hide the pinned Python's packages too.
    environment.pop("PYTHONPATH", None)
    # bazelw starts with `python3`, and the Python that runs pip is known to be new enough.
    environment["PATH"] = os.pathsep.join([os.path.dirname(sys.executable), *os.get_exec_path()])
    if not is_installed():  # Tools that only this build needs go when it ends.
        environment["XDG_CACHE_HOME"] = scratch
    return environment
