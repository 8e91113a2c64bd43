"""The SQLite file that keeps benchmark runs. Every later release must open what this one writes."""

import os
import sqlite3
import zlib
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from otbn_isa import InputError
from otbn_isa.files import StrPath

APPLICATION_ID = int.from_bytes(b"OTBN")
FORMAT_VERSION = 1

_LOCK_SECONDS = 120
_DIFFERENCE = np.dtype("<i4")

Counts = NDArray[np.int64]  # The instructions, then the stalls, of each part in turn.

_SCHEMA = (
    """CREATE TABLE series (  -- One program on one machine, with the inputs of one seed.
  id INTEGER PRIMARY KEY,
  config TEXT NOT NULL,
  backend TEXT NOT NULL,
  parameter_set TEXT NOT NULL,  -- For a kernel, the scheme.
  operation TEXT NOT NULL,
  seed INTEGER NOT NULL,
  fingerprint TEXT NOT NULL,  -- Changes with the program, and with its timing.
  git_commit TEXT NOT NULL,
  last_used TEXT NOT NULL,  -- By a benchmark, even one with nothing to add. UTC, in ISO 8601.
  code_bytes INTEGER NOT NULL,
  constant_bytes INTEGER NOT NULL,
  io_bytes INTEGER NOT NULL,
  UNIQUE (config, backend, parameter_set, operation, seed, fingerprint)
) STRICT""",
    """CREATE TABLE parts (  -- What one function does for one group, and its cost in one run.
  series INTEGER NOT NULL REFERENCES series,
  position INTEGER NOT NULL,
  function_name TEXT NOT NULL,
  group_name TEXT NOT NULL,
  instructions INTEGER NOT NULL,
  stalls INTEGER NOT NULL,
  PRIMARY KEY (series, position)
) STRICT, WITHOUT ROWID""",
    """CREATE TABLE runs (
  series INTEGER NOT NULL REFERENCES series,
  iteration INTEGER NOT NULL,
  cycles INTEGER NOT NULL CHECK (cycles > 0),
  correct INTEGER NOT NULL,
  attempts INTEGER,
  dmem_bytes INTEGER,
  ibex_cycles INTEGER,
  -- Raw DEFLATE of little-endian int32: each part's instructions and stalls, less those in `parts`.
  profile BLOB,
  PRIMARY KEY (series, iteration)
) STRICT, WITHOUT ROWID""",
)


@contextmanager
def open_database(path: StrPath | None, *, create: bool = False) -> Iterator[sqlite3.Connection]:
    """Without a path, a temporary database. Whatever SQLite refuses becomes an InputError."""
    name = path or "the temporary database"
    if path and not create and not os.path.exists(path):
        raise InputError(f"{path}: no such file")
    # Even a reader may have to roll back what a killed writer left, so none asks for mode=ro.
    uri = f"{Path(path).absolute().as_uri()}?mode={'rwc' if create else 'rw'}" if path else ""
    try:
        database = sqlite3.connect(uri, _LOCK_SECONDS, uri=True, isolation_level=None)
        with closing(database):
            with transaction(database, write=create):
                if create and _is_blank(database):
                    _create(database)
                _check_format(database, name)
            yield database
    except (sqlite3.Error, zlib.error) as error:
        raise InputError(f"{name}: {error}") from None


@contextmanager
def transaction(database: sqlite3.Connection, *, write: bool) -> Iterator[None]:
    """A writer locks at once, since two readers that both went on to write would deadlock."""
    database.execute("BEGIN IMMEDIATE" if write else "BEGIN")
    try:
        yield
        database.execute("COMMIT")
    finally:
        if database.in_transaction:
            database.execute("ROLLBACK")


def pack_profile(counts: Sequence[int], reference: Counts) -> bytes:
    """Most parts cost the same in every run, so the differences from one compress well."""
    differences = np.subtract(counts, reference).astype(_DIFFERENCE)
    return zlib.compress(differences.tobytes(), wbits=-zlib.MAX_WBITS)


def unpack_profile(profile: bytes, reference: Counts) -> Counts:
    differences = zlib.decompress(profile, -zlib.MAX_WBITS)
    if len(differences) != _DIFFERENCE.itemsize * len(reference):
        raise sqlite3.DataError("a run's profile does not match the parts of its series")
    return reference + np.frombuffer(differences, _DIFFERENCE)


def _is_blank(database: sqlite3.Connection) -> bool:
    has_tables = database.execute("SELECT 1 FROM sqlite_master").fetchone()
    return not has_tables and _header(database) == (0, 0)


def _header(database: sqlite3.Connection) -> tuple[int, int]:
    query = "SELECT * FROM pragma_application_id, pragma_user_version"
    application, version = database.execute(query).fetchone()
    return application, version


def _create(database: sqlite3.Connection) -> None:
    database.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    database.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
    for statement in _SCHEMA:
        database.execute(statement)


def _check_format(database: sqlite3.Connection, name: StrPath) -> None:
    application, version = _header(database)
    if application != APPLICATION_ID:
        raise InputError(f"{name}: not a database of otbn bench")
    if version > FORMAT_VERSION:
        raise InputError(
            f"{name}: its format is version {version}, from a newer release; "
            f"this one reads up to {FORMAT_VERSION}"
        )
