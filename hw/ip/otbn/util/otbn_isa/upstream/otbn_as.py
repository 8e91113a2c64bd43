"""otbn_as.py: the assembler, with the command line of GNU as."""

import sys
from argparse import SUPPRESS, Namespace
from typing import NoReturn

from otbn_isa.asm.assembler import translate
from otbn_isa.built_for import UPSTREAM
from otbn_isa.commands import parse_symbols
from otbn_isa.files import or_stdin, refuse_overwrite, write_whole
from otbn_isa.upstream.arguments import Parser


def main() -> NoReturn:
    parser = Parser("as", "[options] [-o OBJ] [SRC...]")
    add = parser.add_argument
    add("-o", dest="output", metavar="OBJ", default="a.out", help="The object file to write.")
    add("-I", dest="dirs", metavar="DIR", action="append", default=[], help="For .include.")
    add("--defsym", "-D", metavar="NAME=VALUE", action="append", default=[], help="A constant.")
    add("--otbn-translate", action="store_true", help="Print what GNU as would get, and stop.")
    add("--cpp", action="store_true", help="Run the C preprocessor first.")
    add("--MD", "-MD", metavar="FILE", help="Write a rule for make that lists the sources.")
    add("--no-warn", "-W", action="store_true", help="Print no warnings.")
    add("--fatal-warnings", action="store_true", help="Exit with status 1 after a warning.")
    add("--bnmulv_version_id", choices=["0"], help=SUPPRESS)
    add("--debug-prefix-map", action="append", default=[], help=SUPPRESS)  # Its value is no file.
    parser.run(_assemble)


def _assemble(options: Namespace, words: list[str]) -> int:
    passed = [word for word in words if word.startswith("-") and word != "-"]
    sources = [or_stdin(word) for word in words if word not in passed] or [or_stdin("-")]
    result = translate(
        sources,
        options.config or UPSTREAM,
        include_dirs=options.dirs,
        symbols=parse_symbols(options.defsym),
        cpp=options.cpp,
        gas_options=[*passed, *(f"--debug-prefix-map={m}" for m in options.debug_prefix_map)],
    )
    warnings = [] if options.no_warn else result.warnings
    sys.stderr.writelines(f"{warning}\n" for warning in warnings)
    if options.otbn_translate:
        sys.stdout.buffer.write(result.text().encode(errors="surrogateescape"))
    else:
        for path in filter(None, (options.output, options.MD)):
            refuse_overwrite(path, result.paths)
        write_whole(options.output, result.object_file)
        sys.stdout.buffer.write(result.printed)
        if options.MD:
            names = (str(path).replace(" ", r"\ ") for path in dict.fromkeys(result.paths))
            write_whole(options.MD, f"{options.output}: {' '.join(names)}\n".encode())
    return int(options.fatal_warnings and bool(warnings))
