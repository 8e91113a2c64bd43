"""Rewrites the published results: the docs' page, the README's headline, and their record."""

import json
import os
import re
from pathlib import Path
from typing import Any

import click

from otbn_isa.command_line import run_command
from otbn_isa.config import rtl_configs
from otbn_isa.errors import InputError
from otbn_isa.files import Output, write_together
from otbn_pqc.bench.names import KERNELS, OPERATIONS, SCHEMES
from otbn_pqc.bench.publications import theses, what_ifs
from otbn_pqc.bench.results import read_cycles
from otbn_pqc.bench.workloads import available, choose
from otbn_pqc.report.charts import svg
from otbn_pqc.report.contents import SECTIONS, introduction, sections
from otbn_pqc.report.markdown import section_markdown, table_markdown
from otbn_pqc.report.measurements import FEATURED_SETS, Measurements
from otbn_pqc.report.sections.speed import speed_ups
from otbn_pqc.report.synthesis import read_synthesis

RECORDED_ITERATIONS = 2  # An honest decapsulation, and a forged one.

_BEGIN = "<!-- Written by //docs:update_results, from here to the next comment. -->"
_END = "<!-- End of the generated part. -->"


def everything() -> list[tuple[str, str, str]]:
    """What a campaign must have measured to be published."""
    chosen = [*choose(["all"], SCHEMES, OPERATIONS).items()]
    # A what-if needs only the parameter sets that its thesis has.
    chosen += [
        (config, available(config, thesis.figure("cycles", config) or (), OPERATIONS))
        for thesis in theses()
        for config in what_ifs()
    ]
    chosen += choose(["all"], SCHEMES, KERNELS).items()
    return [(c, name, each) for c, sets in chosen for name in sets for each in sets[name]]


def _check(database: Path, data: Measurements) -> None:
    if missing := [" ".join(key) for key in everything() if key not in data.summaries]:
        raise InputError(f"{database}: lacks {len(missing)} series, such as {missing[0]}")
    if data.wrong_outputs:
        raise InputError(f"{database}: holds wrong outputs")
    if len({each.series.seed for each in data.summaries.values()}) > 1:
        raise InputError(f"{database}: mixes seeds")
    commits = {each.series.git_commit for each in data.summaries.values()}
    if any(commit.endswith(("-dirty", "unknown")) for commit in commits):
        raise InputError(f"{database}: holds runs of code that no commit has")
    if not data.synthesis or data.synthesis.periods_ns.keys() != rtl_configs().keys():
        raise InputError("the synthesis must give a critical path for every configuration")


def _record(database: Path, data: Measurements) -> str:
    """The programs' fingerprints and the cycles of the first iterations, one series on a line."""
    entries: list[dict[str, Any]] = [
        {
            "series": key,
            "seed": data.summaries[key].series.seed,
            "fingerprint": data.summaries[key].series.fingerprint,
            "cycles": read_cycles(database, data.summaries[key], RECORDED_ITERATIONS),
        }
        for key in everything()
    ]
    return "[\n" + ",\n".join(map(json.dumps, entries)) + "\n]\n"


def _with_generated_part(path: Path, *blocks: str) -> str:
    part = "\n\n".join([_BEGIN, *blocks, _END])
    text, count = re.subn(f"(?s){_BEGIN}.*?{_END}", lambda _: part, path.read_text("utf-8"))
    if count != 1:
        raise InputError(f"{path}: needs one pair of the lines {_BEGIN} and {_END}")
    return text


def publish(root: Path, database: Path, synth: Path | None = None) -> None:
    readme, page, results = root / "README.md", root / "docs/performance.md", root / "docs/results"
    synthesis = read_synthesis(synth or results / "synth.json")
    data = Measurements(database, synthesis)
    _check(database, data)

    files = {
        results / "cycles.json": _record(database, data),
        results / "synth.json": json.dumps({"results": synthesis.results}, indent=2) + "\n",
    }
    blocks = [introduction(data)]
    for name, section in sections(data, SECTIONS).items():
        if section.panels:
            files[results / f"{name}.svg"] = svg(section.panels, section.legend)
        if not section.folded:
            picture = f"![Charts: {section.title}](results/{name}.svg)" if section.panels else ""
            blocks.append(section_markdown(section, picture))
    files[page] = _with_generated_part(page, *blocks)
    runs = min(data.summaries[data.fastest, *each].runs for each in data.operations)
    files[readme] = _with_generated_part(
        readme,
        table_markdown(speed_ups(data, FEATURED_SETS)),
        f"From `./otbn bench --config all --iterations {runs} --db runs.db`.",
        "![Median cycles on each machine, beside the paper's](docs/results/summary.svg)",
    )
    results.mkdir(exist_ok=True)
    write_together(*(Output(path, text.encode()) for path, text in files.items()))


@click.command()
@click.argument("database", metavar="DB", type=Path)
@click.option(
    "--synth",
    metavar="JSON",
    type=Path,
    help="The output of `otbn synth --json`. The default is the one last published.",
)
def main(database: Path, synth: Path | None) -> None:
    """Rewrite the results in README.md and docs/ from a database of `otbn bench`."""
    os.chdir(os.environ["BUILD_WORKING_DIRECTORY"])
    publish(Path(os.environ["BUILD_WORKSPACE_DIRECTORY"]), database, synth)


if __name__ == "__main__":
    run_command(main)
