"""Turns `.group`, `.pushgroup` and `.popgroup` into records of stretches of code."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from otbn_isa.asm.measure import Layout, Section
from otbn_isa.asm.parse import GroupMark, Item
from otbn_isa.asm.source import Statement
from otbn_isa.groups import SECTION, UNGROUPED

_Changes = list[tuple[GroupMark, str]]  # Each mark of a section, and the group after it.


def group_records(items: Sequence[Item], layout: Layout) -> dict[GroupMark, list[Statement]]:
    """All the records of a section, which take the place of its first mark."""
    return {
        changes[0][0]: list(_records(changes, f".Lotbn.groups.{serial}", layout))
        for serial, changes in enumerate(_changes_by_section(items, layout))
    }


def _changes_by_section(items: Sequence[Item], layout: Layout) -> list[_Changes]:
    changes = defaultdict[Section, _Changes](list)
    pushed = defaultdict[Section, _Changes](list)
    for mark in (item for item in items if isinstance(item, GroupMark)):
        section, group = layout.places[mark].section, mark.group
        if not section.executable:
            raise mark.origin.error(f"{mark.directive} in {section.name}, which holds no code")
        if mark.directive == ".pushgroup":
            before = changes[section][-1][1] if changes[section] else UNGROUPED
            pushed[section].append((mark, before))
        elif mark.directive == ".popgroup":
            if not pushed[section]:
                raise mark.origin.error(".popgroup without a .pushgroup in its section")
            _, group = pushed[section].pop()
        changes[section].append((mark, group))
    for stack in pushed.values():
        if stack:
            raise stack[-1][0].origin.error(".pushgroup without a .popgroup in its section")
    return list(changes.values())


def _records(changes: _Changes, label: str, layout: Layout) -> Iterator[Statement]:
    first = changes[0][0]
    section, base = layout.places[first]
    starts = [layout.places[mark].offset for mark, _ in changes]
    # The flag `o` has the linker keep or drop the records with the label's section.
    lines = [f"{label}:", f'.pushsection {SECTION}, "o", @progbits, {label}']
    for (_, group), start, end in zip(changes, starts, [*starts[1:], section.size], strict=True):
        if end > start:
            lines += [f".4byte {label} + {start - base}, {end - start}", f'.asciz "{group}"']
    return (Statement(text, first.origin) for text in [*lines, ".popsection"])
