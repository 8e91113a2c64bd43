"""The look of the tables that commands print."""

from collections.abc import Container, Iterable

from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

Cells = dict[str, str | Text]  # By heading. A string may hold markup; a Text stays as it is.


def print_table(console: Console, rows: Iterable[Cells], words: Container[str]) -> None:
    """The columns named in `words` align to the left, and figures to the right."""
    if rows := list(rows):
        columns = (Column(name, justify="left" if name in words else "right") for name in rows[0])
        table = Table(*columns, box=box.SIMPLE_HEAD, collapse_padding=True)
        for row in rows:
            table.add_row(*row.values())
        console.print(table)
