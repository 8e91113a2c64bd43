"""What a whole call costs."""

from typing import NamedTuple

from crypto_testing.calls import Call
from crypto_testing.firmware import PROGRAMS, Status
from crypto_testing.structs import Key, PublicKey
from pqc_soc.firmware import Firmware as Image


class Cost(NamedTuple):
    cold: int
    loaded: int
    otbn: int  # The operation's own run. The one that erases counts as overhead.
    words: int  # The arguments' contents, each of which must cross the bus once.
    checksums: int  # Of the call's keys, computed alone. `cold` and `loaded` include them.
    stack_bytes: int

    @property
    def budget(self) -> int:
        return self.otbn + 8 * self.words + 3000


def measure(call: Call) -> Cost:
    """Makes the call twice, and checks both results. Its app must not be loaded yet."""
    firmware = call.firmware
    outcomes = []
    for _ in range(2):
        call.reset()
        if call.run() != Status.OK or call.outputs != call.expected:
            raise AssertionError(f"{call.function} gave a wrong result")
        outcomes.append(firmware.last)
    cold, loaded = outcomes

    checksums = 0
    for key in call.structs.values():
        if isinstance(key, Key):
            kind = "unblinded" if isinstance(key, PublicKey) else "blinded"
            firmware.invoke(f"otcrypto_integrity_{kind}_checksum", key)
            checksums += firmware.last.cycles
    words = sum(len(argument.content) for argument in call.structs.values()) // 4
    stack_bytes = max(len(outcome.stack) for outcome in outcomes)
    return Cost(cold.cycles, loaded.cycles, loaded.otbn_runs[0], words, checksums, stack_bytes)


class Footprint(NamedTuple):
    flash_bytes: int
    app_bytes: dict[str, int]


def footprint(app: str) -> Footprint:
    """What calling the app's function adds to an empty program for `max`."""
    flash_bytes, symbols = _read(app)
    prefix, suffix = "_otbn_local_app_", "__imem_start"
    names = [
        name[len(prefix) : -len(suffix)]
        for name in symbols
        if name.startswith(prefix) and name.endswith(suffix)
    ]
    app_bytes = {
        name: sum(
            symbols[f"{prefix}{name}__{part}_end"] - symbols[f"{prefix}{name}__{part}_start"]
            for part in ("imem", "dmem_data")
        )
        for name in names
    }
    return Footprint(flash_bytes - _read("nothing")[0], app_bytes)


def _read(program: str) -> tuple[int, dict[str, int]]:
    image = Image(PROGRAMS / f"only_{program}.elf")
    addresses = {name: symbol.address for name, symbol in image.symbols.items()}
    return sum(map(len, image.segments.values())), addresses
