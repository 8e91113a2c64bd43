"""Prints a campaign's results for people."""

from collections.abc import Sequence

from rich import box
from rich.console import Console
from rich.table import Column, Table

from otbn_pqc.bench.campaign import Row, paper_config


def print_table(rows: Sequence[Row], config: str, iterations: int) -> None:
    on_ibex = any(row.median_ibex_cycles for row in rows)
    headings = ("Cycles", "Paper", "Ratio", "Mean", "Floor", "Distance", *["Call"] * on_ibex)
    numbers = (Column(name, justify="right") for name in headings)
    table = Table("Parameter set", "Operation", *numbers, "Outputs", box=box.SIMPLE_HEAD)
    table.collapse_padding = True
    for row in rows:
        table.add_row(
            row.parameter_set,
            row.operation,
            f"{row.median_cycles:,}",
            f"{row.paper_cycles:,}",
            f"{row.median_cycles / row.paper_cycles:.2f}",
            f"{row.mean_cycles:,}",
            f"{row.floor_cycles:,}",
            f"{row.mean_cycles / row.floor_cycles:.2f}×",
            *([f"{row.median_ibex_cycles:,}"] if on_ibex else []),
            f"[red]{row.wrong_outputs} wrong" if row.wrong_outputs else "[green]correct",
        )
    console = Console(highlight=False, width=110)  # A narrow terminal must not cut off digits.
    console.print(f"Median cycles of {iterations:,} runs on [bold]{config}")
    console.print(table)
    console.print(f"Paper: Towards ML-KEM & ML-DSA on OpenTitan, on {paper_config(config)}.")
    console.print("Floor: the mean time of Keccak alone. Distance: the mean over the floor.")
    if on_ibex:
        console.print("Call: Ibex's median cycles in the C function, with the app loaded.")
