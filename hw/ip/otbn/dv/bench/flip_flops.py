"""Writes a Verilator configuration that makes every flip-flop and memory of a design visible.

They are the variables that a non-blocking assignment writes, in Verilator's JSON syntax tree.
"""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

Node = dict[str, Any]


def _descendants(node: Node, kind: str) -> Iterator[Node]:
    pending = [node]
    while pending:
        node = pending.pop()
        if node["type"] == kind:
            yield node
        pending += [child for value in node.values() if isinstance(value, list) for child in value]


def _stored(module: Node) -> Iterator[Node]:
    variables = {variable["addr"]: variable for variable in _descendants(module, "VAR")}
    for assignment in _descendants(module, "ASSIGNDLY"):
        for reference in _descendants(assignment["lhsp"][0], "VARREF"):
            if reference["access"] != "RD":
                yield variables[reference["varp"]]


def _directives(module: Node) -> Iterator[str]:
    for variable in _stored(module):
        yield f'public_flat_rd -module "{module["origName"]}" -var "{variable["origName"]}"\n'
        if variable["direction"] == "OUTPUT":  # Inlining would leave it a mere copy of the net.
            yield f'no_inline -module "{module["origName"]}"\n'


@click.command(help=__doc__)
@click.argument("tree", type=Path)
@click.argument("output", type=Path)
def main(tree: Path, output: Path) -> None:
    modules = json.loads(tree.read_bytes())["modulesp"]
    lines = {line for module in modules for line in _directives(module)}
    output.write_text("`verilator_config\n" + "".join(sorted(lines)))


if __name__ == "__main__":
    main()
