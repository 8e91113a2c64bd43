"""Entry point of the toolchain's commands alone, for the Bazel rules.

Python takes longer to start than most files take to assemble, so Bazel keeps this as a worker.
"""

import json
import os
import sys
from pathlib import Path
from tempfile import TemporaryFile
from typing import NoReturn

import click

from otbn_isa.command_line import run_command
from otbn_isa.commands import COMMANDS


def run(arguments: list[str]) -> NoReturn:
    sys.argv[1:] = arguments
    run_command(click.Group(commands=COMMANDS))


def answer(arguments: list[str]) -> dict[str, object]:
    """In a child, so that no request sees the extensions that another has loaded."""
    with TemporaryFile("w+", encoding="utf-8", errors="replace") as log:
        child = os.fork()
        if not child:
            os.dup2(log.fileno(), sys.stdout.fileno())
            os.dup2(log.fileno(), sys.stderr.fileno())
            run(arguments)
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        log.seek(0)
        return {"exitCode": status, "output": log.read()}


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["--persistent_worker"]:
            for request in sys.stdin:
                print(json.dumps(answer(json.loads(request)["arguments"])), flush=True)
        case [word] if word.startswith("@"):
            run(Path(word[1:]).read_text("utf-8").splitlines())
        case words:
            run(words)
