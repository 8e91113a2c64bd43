"""Where the cycles go."""

from functools import partial

from otbn_pqc.bench.results import GROUPS, Summary
from otbn_pqc.report import charts
from otbn_pqc.report.document import Cell, Number, Panel, Section, Table
from otbn_pqc.report.measurements import Measurements
from otbn_pqc.report.references import counterpart


def _percents(ours: Summary) -> dict[str, float]:
    percents: dict[str, float] = {}
    for group, cost in ours.groups.items():
        known = group if group in GROUPS else "other"
        percents[known] = percents.get(known, 0) + 100 * cost.cycles / ours.mean_cycles
    return percents


def _profiled(data: Measurements, name: str, operation: str) -> dict[str, Summary]:
    return {c: ours for c, ours in data.by_config(name, operation).items() if ours.profile}


def groups(data: Measurements) -> Section:
    colours = dict(zip(GROUPS, charts.PALETTE, strict=True))
    rows: list[list[Cell]] = []
    panels = []
    for name, operation in data.featured:
        title, profiled = f"{name} {operation}", _profiled(data, name, operation)
        percents = {config: _percents(ours) for config, ours in profiled.items()}
        if percents:
            draw = partial(charts.stacked_bars, percents=percents, colours=colours)
            panels.append(Panel(title, draw))
        for config, ours in profiled.items():
            theirs = counterpart("profiles", ours) or {}
            shares = [
                Number(share, published=theirs.get(group), compare="beside", shade=share / 100)
                if (share := percents[config].get(group, 0)) or group in theirs
                else None
                for group in GROUPS
            ]
            stalls = sum(cost.stalls for cost in ours.profile.values())
            rows.append([title, config, *shares, Number(100 * stalls / ours.mean_cycles)])
    return Section(
        "Where the cycles go",
        "Percent of the mean cycles. The second figure is the paper's, from its Figure 3 for `kmac`"
        " and Figure 6 for `ext`; we do not have the numbers of Figure 2, for `base`. The paper"
        " takes medians, and may draw the lines between groups elsewhere. Waiting for KMAC counts"
        " as hashing. *Stalls* is the part of all groups in which no instruction completes.",
        Table(["Operation", "Machine", *map(str.title, GROUPS), "Stalls"], rows).trimmed(),
        panels,
        [(group.title(), colour) for group, colour in colours.items()],
    )


def functions(data: Measurements) -> Section:
    rows: list[list[Cell]] = [
        [
            name,
            operation,
            config,
            function,
            Number(cost.instructions),
            Number(cost.stalls),
            Number(100 * (share := cost.cycles / ours.mean_cycles), "{:.1f}", shade=share),
        ]
        for name, operation in data.operations
        for config, ours in _profiled(data, name, operation).items()
        for function, cost in ours.functions.items()
    ]
    headings = ["Parameter set", "Operation", "Machine", "Function"]
    return Section(
        "Functions",
        "The mean instructions and stalls of each function in one run, without those it calls.",
        Table([*headings, "Instructions", "Stalls", "Percent"], rows),
        folded=True,
    )
