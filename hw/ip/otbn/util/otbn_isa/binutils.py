"""Finds and runs the GNU binutils for RISC-V."""

import os
import resource
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from otbn_isa.errors import InputError
from otbn_isa.files import MIB, StrPath

_PREFIXES = (
    "riscv64-conda-linux-gnu-",
    "riscv32-unknown-elf-",
    "riscv64-unknown-elf-",
    "riscv64-linux-gnu-",
    "riscv32-elf-",
    "riscv64-elf-",
    "riscv-none-elf-",
    "riscv32-unknown-linux-gnu-",
    "riscv64-unknown-linux-gnu-",
    "riscv64-suse-linux-",
)
_HOST_PREFIXES = ("x86_64-conda-linux-gnu-", "")  # Any gcc can preprocess.
_BINUTILS = (
    "GNU binutils for RISC-V (binutils-riscv64-unknown-elf on Debian and Ubuntu,"
    " binutils_impl_linux-riscv64 from conda-forge)"
)

# A line such as `.rept 1000000000` would otherwise take all memory or disk.
_LIMITS = {resource.RLIMIT_AS: 1024 * MIB, resource.RLIMIT_FSIZE: 64 * MIB, resource.RLIMIT_CPU: 30}


def find(tool: str) -> str:
    variable = f"RV32_TOOL_{tool.upper()}"
    if chosen := os.environ.get(variable):
        if not shutil.which(chosen):
            raise InputError(f"{variable} names {chosen}, which is not a program")
        return chosen
    roots = [os.environ.get("TOOLCHAIN_PATH"), sys.prefix]
    for path in [*(str(Path(root, "bin")) for root in roots if root), None]:
        for prefix in (*_PREFIXES, *_HOST_PREFIXES) if tool == "gcc" else _PREFIXES:
            if found := shutil.which(prefix + tool, path=path):
                return found
    package = "gcc" if tool == "gcc" else _BINUTILS
    raise InputError(f"no {tool} for OTBN found; install {package}, or set {variable}")


def run(tool: str, arguments: Sequence[StrPath], output: Path) -> tuple[bool, str]:
    """Run a tool with its standard output in a file; return its success and its messages."""
    log = output.with_suffix(".log")
    with output.open("wb") as stdout, log.open("wb") as stderr:
        status = subprocess.call(
            [find(tool), *arguments],
            stdin=subprocess.DEVNULL,
            stdout=stdout,
            stderr=stderr,
            env={**os.environ, "LC_ALL": "C"},
            preexec_fn=_apply_limits,
        )
    messages = log.read_text("utf-8", errors="replace")
    if -status in (signal.SIGXFSZ, signal.SIGXCPU) or (status and "out of memory" in messages):
        raise InputError("the program expands to far more than OTBN's memories hold")
    return status == 0, messages


def output_of(tool: str, arguments: Sequence[StrPath]) -> str:
    """What a tool prints. Its first message is the error if it fails."""
    with tempfile.TemporaryDirectory() as directory:
        output = Path(directory, "out")
        succeeded, messages = run(tool, arguments, output)
        if succeeded:
            return output.read_text("utf-8", errors="replace")
    problem = messages.partition("\n")[0].removeprefix(f"{find(tool)}: ")
    if problem.startswith("Usage:"):
        problem = "no option says what to show; add one such as -d"
    raise InputError(problem)


def _apply_limits() -> None:
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    for kind, limit in _LIMITS.items():
        soft, hard = resource.getrlimit(kind)
        if soft == resource.RLIM_INFINITY or soft > limit:
            resource.setrlimit(kind, (limit, hard))
