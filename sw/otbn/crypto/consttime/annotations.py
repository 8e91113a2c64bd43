"""Writes the table of annotations in docs/consttime.md, from the apps that the package carries."""

import os
import re
from collections import defaultdict
from pathlib import Path

from otbn_isa.declassify import read_declassifications
from otbn_isa.elf import parse_elf, read_elf
from otbn_isa.files import write_whole

DOCUMENT = Path("docs/consttime.md")

_APPS = Path("util/otbn_pqc/data/apps")
_HEADER = "| Source, under `sw/otbn/crypto/` | Makes public | Reason |\n| --- | --- | --- |\n"


def table() -> str:
    names = defaultdict[tuple[str, str], set[str]](set)
    for app in _APPS.glob("*/*.elf"):
        with parse_elf(read_elf(app), app) as elf:
            for each in read_declassifications(elf):
                file = os.path.relpath(each.file, "sw/otbn/crypto")
                names[file, each.reason].add(f"`{each.name}`")
    return _HEADER + "".join(
        f"| `{file}` | {', '.join(sorted(what))} | " + reason.replace("|", r"\|") + " |\n"
        for (file, reason), what in sorted(names.items())
    )


def with_table(document: str) -> str:
    return re.sub(rf"{re.escape(_HEADER)}(\|.*\n)*", lambda _: table(), document)


if __name__ == "__main__":
    path = Path(os.environ["BUILD_WORKSPACE_DIRECTORY"], DOCUMENT)
    write_whole(path, with_table(path.read_text("utf-8")).encode())
