"""A profile for people: the tables, and the annotated listing."""

import shutil
import struct
from collections.abc import Iterator
from itertools import groupby

from rich.console import Console
from rich.text import Text

from otbn_isa.disassembler import disassemble
from otbn_isa.isa import get_isa
from otbn_pqc.profile.measure import Profile
from otbn_pqc.sources import Sources
from otbn_pqc.tables import Cells, print_table
from otbnsim import Program
from otbnsim.statistics import Cost, add_up

_WORDS = ("Function", "Line", "Source")
_NO_LINE = "(no line table)"
_PIPE_COLUMNS = 160
_PADDING_COLUMNS = 20  # Of a source line's row, with its share.
_LEAST_SOURCE_COLUMNS = 16
_DISASSEMBLY_COLUMNS = 44


def heading(name: str, profile: Profile) -> str:
    total = profile.total
    return (
        f"{printable(name)} on {profile.program.config.name}: {total.cycles:,} cycles, "
        f"{total.instructions:,} instructions, {total.stalls:,} stalls"
    )


def tables(profile: Profile, sources: Sources, most_lines: int) -> Iterator[str]:
    console = Console(highlight=False, width=10_000)  # No terminal may cut off a name or a digit.
    for rows in (_functions(profile), _lines(profile, sources, most_lines)):
        with console.capture() as table:
            print_table(console, rows, _WORDS)
        yield from map(str.rstrip, table.get().rstrip().splitlines())


def listing(profile: Profile, sources: Sources) -> Iterator[str]:
    """Every instruction of each function that ran, by address; a macro shows at each use."""
    program = profile.program
    width = max(len("Stalls"), len(f"{profile.total.cycles:,}"))

    def row(figures: tuple[str, ...], address: str, instruction: str, source: str) -> str:
        columns = "  ".join(figure.rjust(width) for figure in figures)
        line = f"{columns}  {address:>7}  {instruction:{_DISASSEMBLY_COLUMNS}}  {source}"
        return printable(line).rstrip()

    yield ""
    yield row(("Cycles", "Share", "Count", "Stalls"), "Address", "Instruction", "Source")
    addresses = sorted({*range(0, len(program.code), 4), *profile.addresses})
    for function, its_addresses in groupby(addresses, profile.extents.at):
        if not (cost := profile.functions.get(function)):
            continue
        yield ""
        yield (
            f"{printable(function.name)}: calls {cost.calls:,}, self {cost.own.cycles:,}, "
            f"inclusive {cost.inclusive_cycles:,}"
        )
        previous = None
        for pc in its_addresses:
            label, distance = program.label_before(pc) or ("", 1)
            if not distance and pc != function.address:
                yield row(("",) * 4, "", f"{label}:", "")
            place = program.source_line(pc)
            source = f"{place}  {sources.text(place) or ''}" if place and place != previous else ""
            previous = place
            yield row(_figures(profile, pc), f"{pc:#x}", instruction_at(program, pc), source)


def instruction_at(program: Program, pc: int) -> str:
    def show_target(distance: int) -> str:
        label, offset = program.label_before(pc + distance) or ("", 1)
        return f"{pc + distance:#x}" + ("" if offset else f" <{label}>")

    if pc >= len(program.code):
        return ""
    (word,) = struct.unpack_from("<I", program.code, pc)
    return " ".join(disassemble(get_isa(program.config), word, show_target).split())


def printable(text: str) -> str:
    """A user's text must not steer the terminal, or start a line."""
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)


def _share(cycles: int, profile: Profile) -> str:
    return f"{cycles / max(profile.total.cycles, 1):.1%}"


def _figures(profile: Profile, pc: int) -> tuple[str, ...]:
    if not (cost := profile.addresses.get(pc)):
        return ("",) * 4
    share = _share(cost.cycles, profile)
    return f"{cost.cycles:,}", share, f"{cost.instructions:,}", f"{cost.stalls:,}"


def _functions(profile: Profile) -> Iterator[Cells]:
    for function, (calls, own, inclusive) in profile.functions.items():
        yield {
            "Function": Text(printable(function.name)),
            "Calls": f"{calls:,}",
            "Self": f"{own.cycles:,}",
            "Share": _share(own.cycles, profile),
            "Stalls": f"{own.stalls:,}",
            "Inclusive": f"{inclusive:,}",
            "Incl. share": _share(inclusive, profile),
        }


def _lines(profile: Profile, sources: Sources, most: int) -> Iterator[Cells]:
    def row(name: str, cost: Cost, source: str) -> Cells:
        text = Text(printable(" ".join(source.split())))
        text.truncate(max(room, _LEAST_SOURCE_COLUMNS), overflow="ellipsis")
        return {
            "Line": Text(printable(name)),
            "Cycles": f"{cost.cycles:,}",
            "Share": _share(cost.cycles, profile),
            "Count": f"{cost.instructions:,}",
            "Stalls": f"{cost.stalls:,}",
            "Source": text,
        }

    lines = list(profile.lines.items())
    shown = most or len(lines)
    room = shutil.get_terminal_size((_PIPE_COLUMNS, 0)).columns - _PADDING_COLUMNS
    room -= max((len(place or _NO_LINE) for place, _ in lines[:shown]), default=0)
    room -= 3 * max(len("Cycles"), len(f"{profile.total.cycles:,}"))
    for place, cost in lines[:shown]:
        yield row(place or _NO_LINE, cost, sources.text(place) or "")
    rest = lines[shown:]
    for name, cost in add_up((f"({len(rest):,} more)", cost) for _, cost in rest).items():
        yield row(name, cost, "")
