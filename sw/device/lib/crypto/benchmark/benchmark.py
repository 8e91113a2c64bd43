"""Prints what whole calls of the C API cost on the simulated SoC."""

import click
from crypto_testing.calls import APPS, key_pair, prepare
from crypto_testing.costs import footprint, measure
from crypto_testing.firmware import Firmware, Status
from crypto_testing.structs import Buffer
from rich import box
from rich.console import Console
from rich.table import Column, Table

_HEADINGS = ["OTBN", "Loaded", "Budget", "Cold", "Checksums", "Stack"]


def _cycles_per_byte(machine: str) -> float:
    firmware = Firmware(machine)
    piece = bytes(64 * 1024)
    public_key = key_pair("mldsa44").public_key(firmware)
    firmware.call("otcrypto_mldsa_mu_init_public", public_key, 0)
    if firmware.call("otcrypto_mldsa_mu_update", Buffer(firmware, piece)) != Status.OK:
        raise click.ClickException("otcrypto_mldsa_mu_update failed")
    return firmware.last.cycles / len(piece)


@click.command()
@click.option("--machine", type=click.Choice(["max", "ext", "max_rv32imc"]), default="max")
@click.argument("pattern", default="")
def main(machine: str, pattern: str) -> None:
    """Measures each function whose name holds PATTERN."""
    has_flash = machine == "max"
    numbers = (Column(name, justify="right") for name in _HEADINGS + ["Flash", "App"] * has_flash)
    table = Table("Function", *numbers, box=box.MARKDOWN)
    apps = [app for app in APPS if pattern in app]
    if not apps:
        raise click.UsageError(f"no function's name holds {pattern!r}")
    for app in apps:
        cost = measure(prepare(Firmware(machine), app))
        row = [cost.otbn, cost.loaded, cost.budget, cost.cold, cost.checksums, cost.stack_bytes]
        if has_flash:
            flash_bytes, app_bytes = footprint(app)
            row += [flash_bytes, app_bytes[app]]
        table.add_row(app, *(f"{number:,}" for number in row))
    console = Console(highlight=False, width=120)
    console.print(f"On {machine}, in cycles and bytes. docs/firmware.md explains the columns.")
    console.print(table)
    console.print(f"A long message takes {_cycles_per_byte(machine):.2f} cycles a byte.")


if __name__ == "__main__":
    main()
