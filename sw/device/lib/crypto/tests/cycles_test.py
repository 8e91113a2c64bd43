"""Each app's known answer, cold and loaded, within the budget; and time that hides secrets."""

import os
from itertools import product

import pytest
from crypto_testing.calls import APPS, noise, prepare
from crypto_testing.costs import measure
from crypto_testing.firmware import Firmware, Status

# These would add half to the test's time.
SLOW = [("ext", app) for app in APPS if app.startswith(("mldsa65", "mldsa87"))]
CALLS = [
    call
    for call in product(["max", "ext"], APPS)
    if call not in SLOW or os.environ.get("SWEEP_IN_FULL")
]


@pytest.mark.parametrize(("machine", "app"), CALLS)
def test_a_loaded_call_keeps_to_the_budget_even_with_its_checksums(machine, app):
    cost = measure(prepare(Firmware(machine), app))
    assert cost.otbn < cost.loaded <= cost.budget
    assert cost.loaded + 5000 < cost.cold
    assert cost.stack_bytes <= 400


@pytest.mark.parametrize("length", [2046, 20_000])
def test_so_does_a_long_unaligned_message(firmware, length):
    cost = measure(prepare(firmware, "mldsa44_verify", message=noise(0, length), misalignment=1))
    assert cost.loaded <= cost.budget


def trace(machine, app, change):
    """When Ibex touches which address, in a call whose secrets `change` has altered."""
    call = prepare(Firmware(machine), app)
    change(call.structs)
    with call.firmware.soc.record_bus() as accesses:
        assert call.run() == Status.OK
    return [(access.cycle, access.address) for access in accesses]


def other_z(structs):
    structs["seed"].content = structs["seed"].content[:32] + bytes(32)


def other_m(structs):
    structs["seed"].content = bytes(32)


def other_s(structs):
    """The ciphertext is then rejected, too."""
    structs["private_key"].content = bytes(768)
    structs["private_key"].seal()


@pytest.mark.parametrize(
    ("machine", "app", "change"),
    [
        ("max", "mlkem512_keygen", other_z),
        ("max", "mlkem512_encaps", other_m),
        ("max", "mlkem512_decaps", other_s),
        ("max_rv32imc", "mlkem512_decaps", other_s),
    ],
)
def test_no_cycle_or_address_depends_on_a_secret(machine, app, change):
    assert trace(machine, app, change) == trace(machine, app, lambda _: None)


def test_around_a_signing_run_ibex_takes_the_same_time_for_any_key():
    """The run's own length shows the rejections, which are public."""
    times = set()
    for number in range(2):
        call = prepare(Firmware(), "mldsa44_sign", number)
        assert call.start() == Status.OK
        start = call.firmware.last.cycles
        assert call.firmware.call("otbn_busy_wait_for_done") == Status.OK
        assert call.finalize() == Status.OK
        times.add((start, call.firmware.last.cycles))
    assert len(times) == 1
