"""Runs the tests of the core, of OTBN's top and of KMAC, and adds up their line coverage.

Fails below 95%.
"""

import os
import subprocess
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import click

_TARGET = 0.95

# Each test program, and what it should give to pytest.
_SUITES = {
    "hw/ip/otbn/dv/rtl_checks/counting_lockstep": "hw/ip/otbn/dv/rtl_checks/lockstep_test.py",
    "hw/ip/otbn/dv/host/max_test": "hw/ip/otbn/dv/host",
    "hw/ip/kmac/dv/coverage": "hw/ip/kmac/dv/tests",
}


class _Point(NamedTuple):
    """A block of statements, or one way of a branch, over all instances and configurations."""

    file: str
    place: tuple[str, ...]
    lines: frozenset[int]


def _numbers(ranges: str) -> Iterator[int]:
    for part in ranges.split(","):
        first, _, last = part.partition("-")
        yield from range(int(first), int(last or first) + 1)


def _counts(directory: str) -> Counter[_Point]:
    counts = Counter[_Point]()
    for file in Path(directory).glob("*.dat"):
        for line in file.read_text().splitlines()[1:]:
            _, point, count = line.split("'")
            key = dict(item.split("\x02") for item in point.split("\x01")[1:])
            if "hw/ip/" in key["f"] and "/rtl/" in key["f"]:
                name, place = key["f"].partition("hw/ip/")[2], (key["l"], key["n"], key["o"])
                lines = frozenset(_numbers(key.get("S", key["l"])))
                counts[_Point(name, place, lines)] += int(count)
    return counts


@click.command(help=__doc__)
def main() -> None:
    with tempfile.TemporaryDirectory() as directory:
        places = dict.fromkeys(("TEST_TMPDIR", "TEST_UNDECLARED_OUTPUTS_DIR"), directory)
        for program, tests in _SUITES.items():
            if subprocess.run([program, tests], env=os.environ | places, check=False).returncode:
                raise click.ClickException(f"{tests} fails")
        counts = _counts(directory)

    # A line counts only if everything on it ran.
    ran = defaultdict[tuple[str, int], bool](lambda: True)
    for point, count in counts.items():
        for line in point.lines:
            ran[point.file, line] &= count > 0
    for file, line in sorted(place for place, covered in ran.items() if not covered):
        click.echo(f"missed: hw/ip/{file}:{line}")
    for directory in (*sorted({file.rpartition("/")[0] for file, _ in ran}), ""):
        lines = [
            covered
            for (file, _), covered in ran.items()
            if directory in ("", os.path.dirname(file))
        ]
        share = sum(lines) / len(lines)
        click.echo(f"{directory or 'all':20} {sum(lines):5,} of {len(lines):5,} lines, {share:.1%}")
    if sum(ran.values()) < _TARGET * len(ran):
        raise click.ClickException(f"below {_TARGET:.0%}")


if __name__ == "__main__":
    main()
