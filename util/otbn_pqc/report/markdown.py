"""Sections as Markdown."""

import re

from tabulate import tabulate

from otbn_isa.config import all_configs
from otbn_pqc.report.document import Cell, Number, Section, Table, printable

# Words, and punctuation that can start no markup and no automatic link.
_PROSE = re.compile(r"(?:[^\W_]|[ ,;'()%/×-]|\.(?!\w))*")


def literal(text: str) -> str:
    """Markdown that shows the text as it is. Names and anything unusual go in a code span."""
    text = printable(" ".join(text.split()))
    if _PROSE.fullmatch(text) and text not in all_configs():
        return text
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    padding = " " * ("`" in text)
    return f"{fence}{padding}{text}{padding}{fence}"


def _cell(cell: Cell) -> str:
    if isinstance(cell, Number):
        return f"{cell.text} ({cell.comparison})" if cell.comparison else cell.text
    return literal(cell or "").replace("|", r"\|")


def table_markdown(table: Table) -> str:
    return tabulate(
        [[_cell(cell) for cell in row] for row in table.rows],
        [_cell(heading) for heading in table.headings],
        tablefmt="pipe",
        colalign=["right" if table.is_numeric(i) else "left" for i in range(len(table.headings))],
        disable_numparse=True,
    )


def section_markdown(section: Section, picture: str = "") -> str:
    tables = [table_markdown(table) for table in (section.table, section.sources) if table]
    return "\n\n".join(filter(None, [f"## {section.title}", section.text, picture, *tables]))
