"""Runs after the other tests, and adds up the counts that their benches have left."""

import gc
import os
from collections import Counter
from pathlib import Path


def test_line_coverage():
    gc.collect()
    counts = Counter()
    for file in Path(os.environ["TEST_TMPDIR"]).glob("*.dat"):
        for line in file.read_text().splitlines()[1:]:
            _, point, count = line.split("'")
            key = dict(item.split("\x02") for item in point.split("\x01")[1:])
            if "/kmac/rtl/" in key["f"] or "/kmac_port/" in key["f"]:
                counts[Path(key["f"]).name, int(key["l"]), key["n"], key["o"]] += int(count)
    missed = sorted(point for point, count in counts.items() if not count)
    print("", *(f"{name}:{line}: {kind}" for name, line, _, kind in missed), sep="\n")
    print(f"{len(counts) - len(missed)} of {len(counts)} blocks and branches ran")
    assert len(missed) < 0.05 * len(counts)
