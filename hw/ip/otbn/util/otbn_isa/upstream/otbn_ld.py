"""otbn_ld.py: the linker, with the command line of GNU ld."""

import re
import sys
from argparse import Namespace
from typing import NoReturn

from otbn_isa.built_for import UPSTREAM
from otbn_isa.elf import elf_type
from otbn_isa.files import refuse_overwrite, write_whole
from otbn_isa.linker import run_linker
from otbn_isa.upstream.arguments import Parser

# -Ttext and its like set an address.
_SCRIPT_OPTION = re.compile(r"--?script(=|$)|-T(?!(text|data|bss|\w+-segment)(=|$))")


def main() -> NoReturn:
    parser = Parser("ld", "[options] [-o ELF] OBJ...")
    parser.add_argument("-o", "--output", metavar="ELF", default="a.out", help="The app to write.")
    parser.run(_link)


def _link(options: Namespace, words: list[str]) -> int:
    refuse_overwrite(options.output, [*words])
    objects = [word for word in words if elf_type(word) == "ET_REL"]
    own_script = any(map(_SCRIPT_OPTION.match, words))
    linked = run_linker(words, objects, options.config, own_script=own_script, default=UPSTREAM)
    write_whole(options.output, linked.image)
    sys.stdout.write(linked.printed)
    sys.stderr.write(linked.warnings)
    return 0
