"""Pseudo-instructions."""

from otbn_isa.config import Config

ALIASES = {
    "nop": "addi x0, x0, 0",
    "ret": "jalr x0, x1, 0",
    "unimp": "csrrw x0, 0xc00, x0",
}
NAMES = ("li", "la", "endloop", *ALIASES)
LI_VALUES = range(-(1 << 31), 1 << 32)
OPPOSITE_BRANCH = {"beq": "bne", "bne": "beq"}


def stretching_branches(config: Config) -> tuple[str, ...]:
    """Those that become the opposite branch over a jump if GNU as cannot see them reach."""
    return tuple(OPPOSITE_BRANCH) if config.builds_as_upstream else ()


def split_immediate(value: int) -> tuple[int, int]:
    """The operands of a `lui` and an `addi` that add up to `value` in 32 bits."""
    low = (value + 0x800) % 0x1000 - 0x800
    return (value - low >> 12) % (1 << 20), low


def li_words(value: int) -> int:
    return 2 if all(split_immediate(value)) else 1
