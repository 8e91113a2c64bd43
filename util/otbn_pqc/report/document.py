"""What a report is made of, whatever its format."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@dataclass(frozen=True)
class Number:
    value: float
    style: str = "{:,.0f}"
    paper: float | None = None
    like_for_like: bool = True  # Otherwise a ratio to the paper's figure would mislead.
    shade: float = 0  # From 0 to 1, in a heat map.

    @property
    def text(self) -> str:
        return self.style.format(self.value)

    @property
    def comparison(self) -> str:
        if self.paper is None:
            return ""
        paper = self.style.format(self.paper)
        return f"{self.value / self.paper:.2f} × {paper}" if self.like_for_like else paper


type Cell = str | Number | None


@dataclass(frozen=True)
class Table:
    """Its strings are plain text."""

    headings: Sequence[str]
    rows: Sequence[Sequence[Cell]]

    def column(self, index: int) -> list[Cell]:
        return [row[index] for row in self.rows]

    def is_numeric(self, index: int) -> bool:
        return any(isinstance(cell, Number) for cell in self.column(index))

    def trimmed(self) -> "Table":
        """Without the rows and columns for which nothing was measured."""
        rows = [row for row in self.rows if any(isinstance(cell, Number) for cell in row)]
        kept = [i for i in range(len(self.headings)) if any(row[i] is not None for row in rows)]
        return Table([self.headings[i] for i in kept], [[row[i] for i in kept] for row in rows])


@dataclass(frozen=True)
class Panel:
    """One small chart. A page arranges them to suit its width."""

    title: str
    draw: Callable[["Axes"], None]


@dataclass(frozen=True)
class Section:
    title: str
    text: str  # Markdown.
    table: Table
    panels: Sequence[Panel] = ()
    legend: Sequence[tuple[str, str]] = ()  # The panels' labels and colours.
    sources: Table | None = None
    folded: bool = False  # For look-up, so the page shows it only on request.
