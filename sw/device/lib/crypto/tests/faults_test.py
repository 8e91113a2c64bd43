"""Faults before, during and after OTBN's run, and strangers at OTBN."""

from functools import cache

import pytest
from crypto_testing.calls import SIGN_RND, prepare
from crypto_testing.firmware import Firmware, Status
from crypto_testing.structs import FALSE, UNWRITTEN
from hardware import CMD, DMEM, IMEM, LOCKED, STATUS, otbn_address, start_countdown
from residue import residue

from pqc_soc import SocError


def assert_nothing_released(call):
    for name, output in call.outputs.items():
        blanks = (bytes(len(output)), UNWRITTEN * len(output))
        assert output == FALSE.to_bytes(4, "little") if name == "result" else output in blanks
    assert not any(call.firmware.soc.read_dmem())
    assert not residue(call)
    if "private_key" in call.expected:
        assert call.arguments["private_key"]["checksum"] == 0


@cache
def moments(app):
    """The cycle at which a call from reset is in the middle of each phase."""
    call = prepare(Firmware(), app)
    origin = call.firmware.soc.cycles
    with call.firmware.soc.record_bus() as accesses:
        assert call.run() == Status.OK
    *_, run, erase = (a.cycle for a in accesses if a.address == CMD)
    code = [a.cycle for a in accesses if IMEM <= a.address < DMEM]
    data = [a for a in accesses if DMEM <= a.address < DMEM + 0x4000]
    reads = [a.cycle for a in data if not a.write]
    cycles = {
        "load": code[len(code) // 2],
        "write": [a.cycle for a in data if a.cycle < run][-5],
        "run": run + 3000,
        "read": reads[len(reads) // 2] - 2,
        "last read": reads[-1] - 4,
        "erase": erase + 100,
    }
    return {phase: cycle - origin for phase, cycle in cycles.items()}


@pytest.mark.parametrize(
    ("app", "phase"),
    [
        *[("mlkem512_keygen", p) for p in ("load", "write", "run", "read", "last read", "erase")],
        ("mlkem512_encaps", "last read"),
        ("mlkem512_decaps", "run"),
        ("mlkem512_decaps", "read"),
        ("mldsa44_sign", "read"),
        ("mldsa44_verify", "erase"),
    ],
)
def test_escalation(firmware, app, phase):
    def escalate():
        firmware.soc.advance(moments(app)[phase])
        firmware.soc.escalate()

    call = prepare(firmware, app)
    assert call.run(escalate) == Status.FATAL_ERROR
    assert_nothing_released(call)
    if (app, phase) == ("mlkem512_keygen", "erase"):
        assert call.arguments["public_key"]["checksum"] == 0
    if "read" in phase:  # The fault did come after the first word.
        assert not any(next(iter(call.outputs.values())))
    assert call.run() == Status.FATAL_ERROR


def test_a_flipped_bit_of_the_key_locks_otbn_for_every_operation(firmware):
    def flip():
        firmware.soc.run_to_otbn_start()
        firmware.soc.flip("dmem", otbn_address(firmware, "mlkem512_decaps", "dk"), 3)

    call = prepare(firmware, "mlkem512_decaps")
    assert call.run(flip) == Status.FATAL_ERROR
    assert_nothing_released(call)
    for app in ("mlkem768_keygen", "mlkem512_encaps", "mldsa44_sign", "mldsa44_verify"):
        other = prepare(firmware, app)
        assert (other.run(), other.start()) == (Status.FATAL_ERROR,) * 2
        assert other.finalize() == Status.BAD_ARGS
        assert_nothing_released(other)


@pytest.mark.parametrize(
    ("app", "symbol", "offset"),
    [
        ("mlkem512_keygen", "dk", 0),
        ("mlkem512_keygen", "dk", 100),
        ("mlkem512_keygen", "ek", 796),
        ("mlkem512_decaps", "shared_secret", 16),
        ("mlkem512_decaps", "key_valid", 0),
        ("mlkem512_sideload_decaps", "ek_hash", 4),
        ("mldsa44_verify", "signature_valid", 0),
    ],
)
def test_a_flipped_bit_of_an_output_is_recoverable(firmware, app, symbol, offset):
    def flip():
        firmware.soc.run_to_otbn_start()
        firmware.soc.run_to_otbn_end()
        firmware.soc.flip("dmem", otbn_address(firmware, app, symbol) + offset, 3)

    call = prepare(firmware, app)
    assert call.run(flip) == Status.INTERNAL_ERROR
    assert_nothing_released(call)
    assert call.run() == Status.OK
    assert call.outputs == call.expected


def test_another_exception_while_reading_reaches_the_firmware(firmware):
    unmapped = 0x7000_0000
    assert prepare(firmware, "mlkem512_keygen").run() == Status.OK
    mode = otbn_address(firmware, "mlkem512_keygen", "mode")
    with pytest.raises(SocError, match="store access fault"):
        firmware.call("otbn_dmem_read", 1, mode, unmapped)


def test_a_locked_kmac_does_not_strand_the_key_in_otbn(firmware):
    def lock():
        firmware.soc.run_to_otbn_start()
        firmware.soc.advance(1000)
        firmware.soc.escalate(otbn=False)

    call = prepare(firmware, "mlkem512_decaps")
    assert call.run(lock) == Status.FATAL_ERROR
    assert_nothing_released(call)
    assert firmware.invoke("peek", STATUS) == LOCKED


def test_failing_entropy_is_recoverable(firmware):
    call = prepare(firmware, "mldsa44_sign")
    firmware.soc.stick_entropy()
    assert call.run(sign_mode=SIGN_RND) == Status.INTERNAL_ERROR
    assert_nothing_released(call)
    firmware.soc.stick_entropy(False)
    assert call.run() == Status.OK
    assert call.outputs == call.expected


def wipe(firmware):
    assert firmware.call("otbn_dmem_sec_wipe") == Status.OK


def overwrite(firmware):
    firmware.invoke("poke", DMEM + otbn_address(firmware, "mlkem512_decaps", "shared_secret"), 0)


def overwrite_by_driver(firmware):
    address = otbn_address(firmware, "mlkem512_decaps", "shared_secret")
    assert firmware.call("otbn_dmem_set", 8, 0, address) == Status.OK


def run_again(firmware):
    assert firmware.call("otbn_execute") == Status.OK


@pytest.mark.parametrize(
    "meddle", [wipe, overwrite, overwrite_by_driver, run_again, lambda f: start_countdown(f, 500)]
)
def test_a_stranger_between_start_and_finalize(firmware, meddle):
    call = prepare(firmware, "mlkem512_decaps")
    assert call.start() == Status.OK
    assert firmware.call("otbn_busy_wait_for_done") == Status.OK
    meddle(firmware)
    assert call.finalize() == Status.INTERNAL_ERROR
    assert_nothing_released(call)
    assert call.run() == Status.OK
    assert call.outputs == call.expected
