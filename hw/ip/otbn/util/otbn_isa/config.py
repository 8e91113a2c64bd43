"""The table of configurations."""

from dataclasses import dataclass
from functools import cache
from importlib import resources
from typing import Any

import yaml

from otbn_isa.errors import InputError


@dataclass(frozen=True, eq=False)
class Config:
    """One machine. Sizes and addresses are in bytes."""

    name: str
    summary: str
    extensions: tuple[str, ...]
    timing: dict[str, int]
    imem_size: int
    dmem_size: int
    scratchpad_size: int
    imem_window: int
    dmem_window: int
    has_rtl: bool
    is_native: bool
    builds_as_upstream: bool
    late_load_errors: bool

    @property
    def scratchpad_start(self) -> int:
        return self.dmem_size - self.scratchpad_size


@cache
def load_data(name: str) -> Any:
    """Parse one of the files of hw/ip/otbn/data, which the build copies into this package."""
    text = resources.files("otbn_isa").joinpath("data", f"{name}.yml").read_bytes()
    return yaml.load(text, yaml.CSafeLoader)


@cache
def all_configs() -> dict[str, Config]:
    return {
        name: Config(
            name=name,
            summary=row["summary"],
            extensions=tuple(row["extensions"]),
            timing=row.get("timing", {}),
            imem_size=row["memory"]["imem_kib"] * 1024,
            dmem_size=row["memory"]["dmem_kib"] * 1024,
            scratchpad_size=row["memory"]["scratchpad_kib"] * 1024,
            imem_window=row["memory"]["imem_window"],
            dmem_window=row["memory"]["dmem_window"],
            has_rtl=row.get("rtl", True),
            is_native=row.get("native", True),
            builds_as_upstream=row.get("builds_as_upstream", False),
            late_load_errors=row.get("late_load_errors", False),
        )
        for name, row in load_data("configurations")["configurations"].items()
    }


def rtl_configs() -> dict[str, Config]:
    """Those that exist as hardware too. The RTL's ConfigId counts them in this order."""
    return {name: config for name, config in all_configs().items() if config.has_rtl}


def native_configs() -> dict[str, Config]:
    """Those whose instructions the native engine has, all of them."""
    return {name: config for name, config in all_configs().items() if config.is_native}


def get_config(name: str | None = None) -> Config:
    """The named configuration, or the fastest one."""
    configs = all_configs()
    key = load_data("configurations")["default"] if name is None else name.lower()
    if key not in configs:
        raise InputError(f"unknown configuration {name!r}; choose from {', '.join(configs)}")
    return configs[key]
