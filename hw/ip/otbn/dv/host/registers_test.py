"""Each register, the interrupt, the alerts and the course of a run."""

import pytest
from otbn_driver import DMEM, IMEM, MUBI_FALSE, MUBI_TRUE, SCRATCHPAD, Cmd, Reg, Status

from otbnsim import ErrBits

SLOW = "loopi 1000, 1; nop; ecall"
ILLEGAL = "nop; nop; unimp"


def test_reset_values_and_the_first_wipe(otbn):
    otbn.run(ILLEGAL)
    otbn[Reg.CTRL] = otbn[Reg.INTR_ENABLE] = 1
    otbn.chip.reset()
    otbn.chip.urnd.paused = True
    assert {reg: otbn[reg] for reg in Reg} == dict.fromkeys(Reg, 0) | {Reg.STATUS: 0x04}
    otbn[Reg.CMD] = Cmd.EXECUTE
    otbn.chip.tick(500)
    assert otbn.chip.idle == MUBI_FALSE
    otbn.chip.urnd.paused = False
    assert otbn.wait() == [Status.WIPE_INTERNAL, Status.IDLE]
    assert (otbn[Reg.INTR_STATE], otbn.chip.idle, otbn.chip.alerts) == (0, MUBI_TRUE, [0, 0])


@pytest.mark.parametrize(
    ("reg", "kept"),
    {
        **dict.fromkeys(Reg, 0),
        Reg.INTR_ENABLE: 1,
        Reg.CTRL: 1,
        Reg.LOAD_CHECKSUM: 2**32 - 1,
    }.items(),
)
def test_writable_bits(otbn, reg, kept):
    otbn[reg] = 2**32 - 1
    assert otbn[reg] == kept
    otbn[reg] = 0
    assert otbn[reg] == 0


def test_interrupt(otbn):
    for reg, value, state, line in [
        (Reg.INTR_TEST, 0, 0, False),
        (Reg.INTR_TEST, 1, 1, False),
        (Reg.INTR_ENABLE, 1, 1, True),
        (Reg.INTR_STATE, 0, 1, True),
        (Reg.INTR_STATE, 1, 0, False),
    ]:
        otbn[reg] = value
        assert (otbn[Reg.INTR_STATE], otbn.chip.interrupt) == (state, line)


@pytest.mark.parametrize(("bits", "alerts"), [(0, [0, 0]), (1, [1, 0]), (2, [0, 1]), (3, [1, 1])])
def test_alert_test_sends_each_alert_once(otbn, bits, alerts):
    otbn[Reg.ALERT_TEST] = bits
    otbn.chip.tick(100)
    assert (otbn.chip.alerts, otbn[Reg.STATUS]) == (alerts, Status.IDLE)


def test_other_commands_do_nothing(otbn):
    for value in set(range(256)) - set(Cmd):
        otbn[Reg.CMD] = value
        assert otbn[Reg.STATUS] == Status.IDLE
    assert otbn[Reg.INTR_STATE] == 0


def test_a_run(otbn):
    otbn[Reg.INTR_ENABLE] = 1
    otbn.write(DMEM, [20, 22])
    otbn.start(
        f"""lw x2, 0(x0); lw x3, 4(x0); add x2, x2, x3
        li x4, {SCRATCHPAD}; sw x2, 0(x4); lw x5, 0(x4); sw x5, 8(x0); ecall"""
    )
    otbn.chip.tick(2)
    assert (otbn.chip.idle, otbn.chip.interrupt) == (MUBI_FALSE, False)
    assert otbn.wait() == [Status.EXECUTE, Status.WIPE_INTERNAL, Status.IDLE]
    assert (otbn.chip.idle, otbn.chip.interrupt, otbn.chip.alerts) == (MUBI_TRUE, True, [0, 0])
    assert (otbn[Reg.ERR_BITS], otbn[Reg.INSN_CNT]) == (0, 8)
    assert otbn.read(DMEM, 3) == [20, 22, 42]

    otbn[DMEM] = 100  # The program and the other operand are still there.
    otbn[Reg.CMD] = Cmd.EXECUTE
    otbn.wait()
    assert (otbn[DMEM + 8], otbn[Reg.INSN_CNT]) == (122, 8)


def test_writes_during_a_run_change_nothing(otbn):
    otbn.start("loopi 1000, 1; nop; unimp")
    otbn.chip.tick(500)
    for command in Cmd:
        otbn[Reg.CMD] = command
    otbn[Reg.CTRL] = otbn[Reg.INSN_CNT] = 1
    while otbn[Reg.STATUS] == Status.EXECUTE:
        pass
    otbn[Reg.ERR_BITS] = otbn[Reg.INSN_CNT] = otbn[Reg.CTRL] = 1
    assert otbn.wait() == [Status.WIPE_INTERNAL, Status.IDLE]
    assert (otbn[Reg.CTRL], otbn[Reg.INSN_CNT]) == (0, 1001)
    assert (otbn[Reg.ERR_BITS], otbn[DMEM]) == (ErrBits.ILLEGAL_INSN, 0x5EC2E7)


def test_results_are_cleared_by_any_write_and_by_the_next_run(otbn):
    otbn.run(ILLEGAL)
    otbn[Reg.ERR_BITS] = 0
    assert (otbn[Reg.ERR_BITS], otbn[Reg.INSN_CNT]) == (0, 2)
    otbn[Reg.INSN_CNT] = 99
    assert otbn[Reg.INSN_CNT] == 0
    otbn.run(ILLEGAL)
    otbn.run("ecall")
    assert (otbn[Reg.ERR_BITS], otbn[Reg.INSN_CNT], otbn.chip.alerts) == (0, 1, [0, 2])


def test_the_instruction_count_saturates(otbn):
    otbn.start(SLOW)
    for bit in range(8, 32):
        otbn.chip.flip("u_registers.insn_cnt_q", bit)
    otbn.wait()
    assert otbn[Reg.INSN_CNT] == 2**32 - 1


SOFTWARE_ERRORS = pytest.mark.parametrize(
    ("source", "error"),
    [
        ("lw x2, 2(x0)", ErrBits.BAD_DATA_ADDR),
        ("jalr x0, x0, 2", ErrBits.BAD_INSN_ADDR),
        ("add x2, x1, x0", ErrBits.CALL_STACK),
        ("unimp", ErrBits.ILLEGAL_INSN),
        ("loop x0, 1; nop", ErrBits.LOOP),
        ("bn.wsrr w0, key_s0_l", ErrBits.KEY_INVALID),
    ],
)


@SOFTWARE_ERRORS
def test_a_software_error_is_recoverable(otbn, source, error):
    assert otbn.run(f"nop; {source}") == [Status.EXECUTE, Status.WIPE_INTERNAL, Status.IDLE]
    assert (otbn[Reg.ERR_BITS], otbn[Reg.FATAL_ALERT_CAUSE]) == (error, 0)
    assert (otbn[Reg.INSN_CNT], otbn[Reg.INTR_STATE], otbn.chip.alerts) == (1, 1, [0, 1])
    otbn[Reg.CMD] = Cmd.WIPE_DMEM
    otbn.wait()
    assert (otbn[Reg.ERR_BITS], otbn.chip.alerts) == (error, [0, 1])


@SOFTWARE_ERRORS
def test_ctrl_makes_a_software_error_fatal(otbn, source, error):
    otbn[Reg.CTRL] = 1
    otbn.start(f"nop; {source}")
    otbn.assert_locks(error | ErrBits.FATAL_SOFTWARE, was_running=True)


def test_the_lock_lasts_until_reset(otbn):
    otbn[Reg.CTRL] = 1
    otbn.run(ILLEGAL)
    for command in Cmd:
        otbn[Reg.CMD] = command
        assert otbn[Reg.STATUS] == Status.LOCKED
    otbn[Reg.ERR_BITS] = otbn[Reg.FATAL_ALERT_CAUSE] = otbn[Reg.CTRL] = 0
    assert (otbn[Reg.ERR_BITS], otbn[Reg.FATAL_ALERT_CAUSE], otbn[Reg.CTRL]) == (0, 0x80, 1)
    alerts = otbn.chip.alerts[0]
    otbn.chip.tick(100)
    assert otbn.chip.alerts[0] > alerts
    assert otbn.chip.idle == MUBI_TRUE

    otbn.chip.reset()
    otbn.wait()
    assert otbn.run("ecall")[-1] == Status.IDLE
    assert (otbn[IMEM], otbn[Reg.FATAL_ALERT_CAUSE], otbn.chip.alerts) == (0x73, 0, [0, 0])
