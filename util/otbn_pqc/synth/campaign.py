"""Synthesises the chosen units of the chosen configurations, several modules at a time."""

import sys
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor, as_completed
from dataclasses import dataclass, field
from typing import Any

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress, SpinnerColumn, TimeElapsedColumn

from otbn_isa.errors import InputError
from otbn_pqc.synth.designs import Module, find_unit
from otbn_pqc.synth.flows import Figures, Flow
from otbn_pqc.synth.yosys import YosysError


@dataclass
class Row:
    unit: str
    module: Module
    configs: list[str] = field(default_factory=list)
    figures: dict[str, Figures] = field(default_factory=dict)  # By flow.


def plan(configs: Sequence[str], units: Sequence[str]) -> list[Row]:
    """One row for each distinct design."""
    rows: dict[Module, Row] = {}
    for unit in units:
        for config in configs:
            if module := find_unit(config, unit):
                rows.setdefault(module, Row(unit, module)).configs.append(config)
    if not rows:
        raise InputError(f"there is no {' or '.join(units)} in {' or '.join(configs)}")
    return list(rows.values())


def run_campaign(rows: Sequence[Row], flows: Sequence[Flow], jobs: int) -> None:
    """Fill in the rows' figures."""
    modules = dict.fromkeys(module for row in rows for module in row.module.instances())
    pool = ThreadPoolExecutor(jobs)

    def measure(flow: Flow, row: Row) -> None:
        mapped = {module: mappings[flow, module].result() for module in row.module.instances()}
        row.figures[flow.name] = flow.measure(row.module, mapped)

    try:
        # The pool starts jobs in order, so none waits for one that has not started.
        mappings = {(f, module): pool.submit(f.map, module) for f in flows for module in modules}
        labels: dict[Future[Any], str] = {
            future: f"{flow.name}: map {module.name}" for (flow, module), future in mappings.items()
        }
        for flow in flows:
            for row in rows:
                label = f"{flow.name}: measure {row.unit} of {', '.join(row.configs)}"
                labels[pool.submit(measure, flow, row)] = label
        _wait_for(labels)
    finally:
        pool.shutdown(cancel_futures=True)


def _wait_for(labels: dict[Future[Any], str]) -> None:
    """Jobs take minutes, so a log gets a line for each; a terminal gets one that it overwrites."""
    console = Console(stderr=True, highlight=False, markup=False)
    columns = (SpinnerColumn(), "Synthesising", MofNCompleteColumn(), TimeElapsedColumn())
    live = sys.stderr.isatty()
    with Progress(*columns, console=console, transient=True, disable=not live) as progress:
        for done, future in enumerate(progress.track(as_completed(labels), len(labels)), 1):
            try:
                future.result()
            except YosysError as error:
                raise YosysError(f"{labels[future]}: {error}") from None
            if not live:
                console.print(f"[{done}/{len(labels)}] {labels[future]}")
