"""A table as CSV."""

import csv
import io

from otbn_pqc.report.document import Cell, Number, Table, printable

_STARTS_A_FORMULA = ("=", "+", "-", "@")


def _field(cell: Cell) -> str:
    if isinstance(cell, Number):
        return f"{cell.value:.4f}".rstrip("0").rstrip(".")
    text = printable(cell or "")
    return f"'{text}" if text.lstrip().startswith(_STARTS_A_FORMULA) else text


def table_csv(table: Table) -> str:
    """Published figures get a column of their own, after ours."""
    columns: list[list[Cell]] = []
    for index, heading in enumerate(table.headings):
        ours = table.column(index)
        columns.append([heading, *ours])
        numbers = [cell if isinstance(cell, Number) else Number(0) for cell in ours]
        if sources := [each.source for each in numbers if each.published is not None]:
            theirs = (
                None if each.published is None else Number(each.published) for each in numbers
            )
            columns.append([f"{heading} ({sources[0]})", *theirs])
    output = io.StringIO()
    csv.writer(output).writerows(map(_field, row) for row in zip(*columns, strict=True))
    return output.getvalue()
