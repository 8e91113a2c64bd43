"""Formats such as `/8d16`, and bytes shown as lanes by them."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from otbn_isa import InputError

ROW_BYTES = 32
Bytes = Sequence[int | None]  # None was never written.

_UNITS = {"b": 8, "h": 16, "w": 32, "g": 64, **{str(8 << n): 8 << n for n in range(6)}}
_FORMAT = re.compile(r"(\d{1,9})?([bhwg]?)([xudti]?)([bhwg]|\d*)")
_LINE_WIDTH = 76


class Format(NamedTuple):
    length: int | None = None  # In lanes.
    style: str | None = None
    bits: int | None = None

    @property
    def lane_bytes(self) -> int:
        return (self.bits or 32) // 8


def parse_format(text: str) -> Format:
    """What follows the slash."""
    if found := _FORMAT.fullmatch(text.lower()):
        count, unit_first, style, unit_last = found.groups()
        unit = unit_first + unit_last
        if (not unit or unit in _UNITS) and int(count or 1):
            return Format(int(count) if count else None, style or None, _UNITS.get(unit))
    raise InputError(
        f"/{text} is no format: give a count, then x, u, d or t, then a lane's bits, as in /8d16"
    )


def show_number(value: int, bits: int, style: str | None) -> str:
    match style:
        case "u":
            return str(value)
        case "d":
            return str(value - (value >> (bits - 1) << bits))
        case "t":
            return f"{value:0{bits}b}"
    return f"{value:0{-(-bits // 4)}x}"


def show_lanes(data: Bytes, form: Format, heading: Callable[[int], str]) -> Iterator[str]:
    """The lowest lane comes first. `heading` names a line by the offset of its first byte."""
    size = form.lane_bytes
    width = max(len(show_number(n, 8 * size, form.style)) for n in (256**size - 1, 256**size // 2))
    step = ROW_BYTES
    while step > size and step // size * (width + 1) > _LINE_WIDTH:
        step //= 2
    headings = {start: heading(start) + ":" for start in range(0, len(data), step)}
    margin = max(map(len, headings.values()), default=0)
    for start, text in headings.items():
        offsets = range(start, min(start + step, len(data)), size)
        lanes = (_show_lane(data[at : at + size], form.style) or "?" * width for at in offsets)
        yield " ".join((text.ljust(margin), *(lane.rjust(width) for lane in lanes)))


def _show_lane(lane: Bytes, style: str | None) -> str | None:
    written = bytes(byte for byte in lane if byte is not None)
    if len(written) == len(lane):
        return show_number(int.from_bytes(written, "little"), 8 * len(lane), style)
    if style in (None, "x"):
        return "".join("??" if byte is None else f"{byte:02x}" for byte in reversed(lane))
    return None
