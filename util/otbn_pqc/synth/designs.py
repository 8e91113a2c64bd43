"""Elaborates the RTL into modules that are synthesised one at a time."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from otbn_isa.config import rtl_configs
from otbn_isa.errors import InputError
from otbn_pqc.synth import yosys

SOURCES = Path(__file__).parent.parent / "data" / "rtl"
MEMORY = "prim_ram_1p"

# Modules that are not flattened into their parents, with their parameters. ABC's time grows much
# faster than the size of a module, and configurations that share a part share its result.
PARTS = {
    "keccak_masked": [],
    "kmac_prng": [],
    "otbn_alu_bignum": ["Lanes", "Transposes", "Packs"],
    "otbn_butterflies": [],
    "otbn_butterfly_lane": [],
    "otbn_gprs": [],
    "otbn_kmac_port": ["Eager"],
    "otbn_loop_stack": ["PcWidth"],
    "otbn_mac": ["Vector"],
    "otbn_mulv": [],
    "otbn_mulv_quarter": [],
    "otbn_packer": [],
    "otbn_product_adder": [],
    "otbn_sieve": [],
    "otbn_unpacker": [],
    "otbn_wdrs": ["Lattice"],
}

_OTBN_UNITS = {
    "otbn": "otbn",
    "alu": "otbn_alu_bignum",
    "mac": "otbn_mac",
    "mulv": "otbn_mulv",
    "butterflies": "otbn_butterflies",
    "packer": "otbn_packer",
    "unpacker": "otbn_unpacker",
    "sieve": "otbn_sieve",
    "kmac-port": "otbn_kmac_port",
    "wdrs": "otbn_wdrs",
}
_KMAC_UNITS = {"kmac": 1, "kmac-unmasked": 0}  # The parameter Masked.
UNITS = (*_OTBN_UNITS, *_KMAC_UNITS)

# An instance's first line, its module's name, and its parameters.
_BLACK_BOX = re.compile(r"(cell \\(\w+) \S+\n)((?: +parameter .*\n)*)")


@dataclass(frozen=True)
class Module:
    name: str
    rtlil: bytes = field(repr=False)  # Flat, but for black boxes in place of parts and memories.
    parts: tuple["Module", ...]  # One for each instance.

    def instances(self) -> Iterator["Module"]:
        """This module, and every part below it."""
        yield self
        for part in self.parts:
            yield from part.instances()


@cache
def elaborate(top: str, sources: Path = SOURCES, **parameters: int) -> Module:
    if not sources.exists():
        raise InputError(
            "the RTL is not in this package: use ./otbn synth in a checkout of otbn-pqc,"
            " which installs Yosys too"
        )
    options = [f"-G {name}={value}" for name, value in parameters.items()]
    options += [f"--blackboxed-module {name}" for name in (MEMORY, *PARTS) if name != top]
    # Without source positions, a new comment does not outdate a cached result.
    script = f"""
        read_slang -F rtl/files.f --top {top} --relax-enum-conversions {" ".join(options)}
        setattr -unset src =*
        setattr -mod -unset src =*
        write_rtlil output
    """
    rtlil = yosys.run(script, {"rtl": sources}).decode()
    parts = (
        elaborate(name, sources, **{key: _parameter(key, text) for key in PARTS[name]})
        for _, name, text in _BLACK_BOX.findall(rtlil)
        if name in PARTS
    )
    # The parameters have done their job, and ABC9 refuses a black box that has any.
    return Module(top, _BLACK_BOX.sub(r"\1", rtlil).encode(), tuple(parts))


def _parameter(name: str, text: str) -> int:
    """RTLIL writes a value in decimal, or as WIDTH'BITS."""
    ((width, digits),) = re.findall(rf"\\{name} (\d+')?(\d+)", text)
    return int(digits, 2 if width else 10)


def find_unit(config: str, unit: str) -> Module | None:
    """The unit as that configuration's RTL instantiates it, if it does."""
    if unit in _KMAC_UNITS:
        extensions = rtl_configs()[config].extensions
        parameters = {"Masked": _KMAC_UNITS[unit], "Eager": int("eager_kmac" in extensions)}
        return elaborate("kmac", **parameters) if "kmac" in extensions else None
    otbn = elaborate("otbn", ConfigId=list(rtl_configs()).index(config))
    return next((module for module in otbn.instances() if module.name == _OTBN_UNITS[unit]), None)
