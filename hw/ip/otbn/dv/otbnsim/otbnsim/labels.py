"""How messages and reports name a place in the code."""

from otbnsim.program import Program


def label_and_offset(program: Program, pc: int) -> str | None:
    """As `label` or `label+4`; None if no label comes before `pc`."""
    label = program.label_before(pc)
    return f"{label[0]}+{label[1]}".removesuffix("+0") if label else None
