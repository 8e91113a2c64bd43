"""Adds to a database. A run has one place in it, so adding one twice changes nothing."""

import sqlite3
from collections.abc import Iterable
from typing import NamedTuple

from otbn_isa import InputError
from otbn_isa.files import StrPath
from otbn_pqc.bench.database import open_database, transaction
from otbn_pqc.bench.results import Series

_IDENTITY = ("config", "backend", "parameter_set", "operation", "seed", "fingerprint")
_MERGED_AT_ONCE = 10_000


class Part(NamedTuple):
    function_name: str
    group_name: str
    instructions: int
    stalls: int


class Run(NamedTuple):
    series: int
    iteration: int
    cycles: int
    correct: bool
    attempts: int | None
    dmem_bytes: int | None
    ibex_cycles: int | None
    profile: bytes | None


def add_series(database: sqlite3.Connection, series: Series, parts: Iterable[Part]) -> int:
    """Returns its id. One that is there already keeps the commit at which it was started."""
    query = f"SELECT id FROM series WHERE {' AND '.join(f'{c} = :{c}' for c in _IDENTITY)}"
    with transaction(database, write=True):
        added = database.execute(_insertion("series", Series._fields), series).rowcount
        identifier: int = database.execute(query, series._asdict()).fetchone()[0]
        database.execute(
            "UPDATE series SET last_used = max(last_used, ?) WHERE id = ?",
            (series.last_used, identifier),
        )
        if added:
            database.executemany(
                _insertion("parts", ("series", "position", *Part._fields)),
                ((identifier, position, *part) for position, part in enumerate(parts)),
            )
    return identifier


def add_runs(database: sqlite3.Connection, runs: Iterable[Run]) -> None:
    with transaction(database, write=True):
        database.executemany(_insertion("runs", Run._fields), runs)


def stored_iterations(database: sqlite3.Connection, series: int, first: int, last: int) -> set[int]:
    query = "SELECT iteration FROM runs WHERE series = ? AND iteration BETWEEN ? AND ?"
    return {iteration for (iteration,) in database.execute(query, (series, first, last))}


def merge(target: StrPath, sources: Iterable[StrPath]) -> None:
    """It locks one file at a time, so a source may be the target, or be in use."""
    # A bad source is refused before the target is touched.
    all_series = [(path, *found) for path in sources for found in _read_series(path)]
    with open_database(target, create=True) as database:
        for path, old, series, parts in all_series:
            new, after = add_series(database, series, parts), -1
            while runs := _read_runs(path, old, after):
                _refuse_conflicts(database, path, series, new, runs)
                add_runs(database, (run._replace(series=new) for run in runs))
                after = runs[-1].iteration


def _refuse_conflicts(
    database: sqlite3.Connection, path: StrPath, series: Series, identifier: int, runs: list[Run]
) -> None:
    """Runs are deterministic, so one of two results must be false."""
    query = "SELECT 1 FROM runs WHERE series = ? AND iteration = ? AND (cycles, correct) != (?, ?)"
    with transaction(database, write=False):
        for run in runs:
            arguments = identifier, run.iteration, run.cycles, run.correct
            if database.execute(query, arguments).fetchone():
                name = f"{series.parameter_set} {series.operation} on {series.config}"
                raise InputError(
                    f"{path}: iteration {run.iteration} of {name!r} differs from the one stored"
                )


def _read_series(path: StrPath) -> list[tuple[int, Series, list[Part]]]:
    parts = f"SELECT {', '.join(Part._fields)} FROM parts WHERE series = ? ORDER BY position"
    with open_database(path) as database:
        rows = database.execute(f"SELECT id, {', '.join(Series._fields)} FROM series").fetchall()
        return [
            (series, Series(*fields), list(map(Part._make, database.execute(parts, (series,)))))
            for series, *fields in rows
        ]


def _read_runs(path: StrPath, series: int, after: int) -> list[Run]:
    query = f"""SELECT {", ".join(Run._fields)} FROM runs WHERE series = ? AND iteration > ?
        ORDER BY iteration LIMIT {_MERGED_AT_ONCE}"""
    with open_database(path) as database:
        return list(map(Run._make, database.execute(query, (series, after))))


def _insertion(table: str, columns: tuple[str, ...]) -> str:
    values = ", ".join("?" * len(columns))
    return f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({values}) ON CONFLICT DO NOTHING"
