"""What one flipped bit does at the ports. The core has a campaign of its own."""

import pytest
from otbn_driver import CONFIG, FILL_DMEM, FLOP, IMEM_BYTES, LC_ON, Cmd, Reg, Status

from otbnsim import ErrBits

STATE = f"u_sequencer.u_state.u_state_flop.{FLOP}"
WIPE_COUNTS = [f"u_sequencer.u_step.gen_cnts[{i}].u_cnt_flop.{FLOP}" for i in range(2)]
TOP_BIT = (IMEM_BYTES // 4).bit_length() - 1  # Of those counts.
CORE_STATE = f"u_core.u_start_stop.u_state.u_state_flop.{FLOP}"


def enter(otbn, phase):
    if phase == "initial":
        otbn.chip.reset()
    elif phase == "execute":
        otbn.start("here: jal x0, here")
    elif phase in ("locking", "locked"):
        otbn.chip.request_rma(LC_ON)
    elif phase != "idle":
        otbn[Reg.CMD] = Cmd[phase.upper()]
    otbn.chip.tick({"initial": 5, "locked": 9000}.get(phase, 1000))


@pytest.mark.parametrize("bit", range(6))
@pytest.mark.parametrize("phase", ["initial", "idle", "execute", "wipe_dmem", "locking", "locked"])
def test_the_sequencers_state(otbn, phase, bit):
    enter(otbn, phase)
    otbn.chip.flip(STATE, bit)
    otbn.assert_locks(ErrBits.BAD_INTERNAL_STATE, was_running=True)


@pytest.mark.parametrize(
    ("phase", "path", "bit"),
    [("wipe_dmem", WIPE_COUNTS[0], bit) for bit in range(TOP_BIT + 1)]
    + [("locking", path, bit) for path in WIPE_COUNTS for bit in (0, TOP_BIT - 1, TOP_BIT)],
)
def test_a_damaged_wipe_count_skips_no_row(otbn, phase, path, bit):
    otbn.run(f"{FILL_DMEM}; ecall")
    otbn[Reg.INTR_STATE] = 1
    enter(otbn, phase)
    otbn.chip.flip(path, bit)
    otbn.assert_locks(ErrBits.BAD_INTERNAL_STATE, was_running=False)


@pytest.mark.parametrize(
    ("path", "bit"),
    [(f"u_registers.{name}_q", 0) for name in ("errs_fatal", "intr_enable", "parity")]
    + [("u_registers.err_bits_q", bit) for bit in range(16)]
    + [(f"u_{port}_port.state_q", bit) for port in ("rnd", "urnd") for bit in range(7)],
)
def test_guarded_registers(otbn, path, bit):
    otbn[Reg.CTRL] = 1
    otbn.chip.flip(path, bit)
    otbn.chip.tick(2)
    assert otbn.wait()[-1] == Status.LOCKED
    assert otbn[Reg.FATAL_ALERT_CAUSE] == ErrBits.BAD_INTERNAL_STATE >> 16


@pytest.mark.parametrize("bit", [0, 31, 32, 38])
@pytest.mark.parametrize(
    ("path", "element", "reader"),
    [
        ("u_gprs.regs_q", 0, "addi x3, x2, 0"),
        ("u_wdrs.regs_q", 0, "bn.mov w1, w0"),
        ("u_wdrs.regs_q", 7, "bn.not w1, w7"),
        ("u_mac.acc_words_q", 0, "nop"),
        ("u_specials.mod_q", 0, "nop"),
        {
            "ext": ("u_mac.gen_vector.u_vector.temporaries_q", 0, "nop"),
            "max": ("u_wdrs.regs_q", 18, "bn.bfly.8S w0, w1, w18"),
        }[CONFIG],
    ],
)
def test_a_damaged_register(otbn, path, element, reader, bit):
    otbn.start(f"here: {reader}; jal x0, here")
    otbn.chip.tick(500)
    otbn.chip.flip(f"u_core.{path}", bit, element)
    otbn.assert_locks(ErrBits.REG_INTG_VIOLATION, was_running=True)


@pytest.mark.parametrize("bit", range(8))
def test_a_fatal_cause_that_appears_locks_and_one_that_vanishes_does_not_unlock(otbn, bit):
    for _ in range(2):
        otbn.chip.flip("u_registers.fatal_cause_q", bit)
        otbn.chip.tick(2)
    assert otbn.wait()[-1] == Status.LOCKED
    assert otbn.chip.alerts[0] > 100


def test_a_core_that_starts_by_itself_is_stopped(otbn):
    (idle,) = otbn.peek(CORE_STATE)
    enter(otbn, "execute")
    (executing,) = otbn.peek(CORE_STATE)
    otbn.chip.reset()
    otbn.wait()
    for bit in range((idle ^ executing).bit_length()):
        if (idle ^ executing) >> bit & 1:
            otbn.chip.flip(CORE_STATE, bit)
    otbn.chip.tick(2)
    assert otbn.wait()[-1] == Status.LOCKED
    assert otbn[Reg.FATAL_ALERT_CAUSE] << 16 & ErrBits.BAD_INTERNAL_STATE
