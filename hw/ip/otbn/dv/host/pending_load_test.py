"""On `max`, the data of a bn.ld waits on DMEM's output, where it must be as safe as a register."""

import pytest
from otbn_driver import DMEM, FLOP, LC_ON, RAM, Cmd, Reg

from otbnsim import ErrBits

OUTPUT = f"u_dmem.{RAM}.rdata_o"
PENDING = "u_core.u_wdrs.gen_lattice.u_pending_load.u_pending"
SECRET = list(range(0x5EC0, 0x5EC8))


def leave_pending(otbn, ending="ecall"):
    otbn.write(DMEM, [0] * 8 + SECRET)
    otbn.start(f"bn.ld w5, 32(x0); loopi 1000, 1; nop; {ending}")
    otbn.chip.tick(500)
    assert otbn.peek(OUTPUT) == otbn.peek(f"u_dmem.{RAM}.mem")[1:2]
    assert otbn.peek(f"{PENDING}.u_value.{FLOP}") == [0b11 << 5 | 5]


@pytest.mark.parametrize("ending", ["ecall", "unimp", "escalation", "rma"])
def test_the_wipe_forgets_it(otbn, ending):
    leave_pending(otbn, "unimp" if ending == "unimp" else "ecall")
    before = otbn.peek(OUTPUT)
    if ending == "escalation":
        otbn.chip.escalate(LC_ON)
    if ending == "rma":
        otbn.chip.request_rma(LC_ON)
    otbn.wait()
    assert otbn.peek(OUTPUT) != before
    assert otbn.peek(f"{PENDING}.u_value.{FLOP}") == [0]
    assert not otbn[Reg.FATAL_ALERT_CAUSE] << 16 & ErrBits.DMEM_INTG_VIOLATION


def test_the_next_run_does_not_take_the_hosts_read_for_it(otbn):
    leave_pending(otbn)
    otbn.wait()
    assert otbn.read(DMEM + 32, 8) == SECRET
    otbn.run("bn.sd w5, 64(x0); ecall")
    assert not set(otbn.read(DMEM + 64, 8)) & {0, *SECRET}


@pytest.mark.parametrize("bit", [0, 38, 156, 311])
def test_damaged_data_is_fatal_at_once(otbn, bit):
    leave_pending(otbn)
    otbn.chip.flip(OUTPUT, bit)
    otbn.assert_locks(ErrBits.DMEM_INTG_VIOLATION, was_running=True)


@pytest.mark.parametrize("bit", range(7))
@pytest.mark.parametrize("copy", ["u_value", "u_inverse"])
def test_a_damaged_register_number_is_fatal(otbn, copy, bit):
    leave_pending(otbn)
    otbn.chip.flip(f"{PENDING}.{copy}.{FLOP}", bit)
    otbn.assert_locks(ErrBits.BAD_INTERNAL_STATE, was_running=True)


@pytest.mark.parametrize("following", ["ecall", "unimp", "bn.sd w5, 0(x0)", "bn.ld w6, 0(x0)"])
def test_an_unwritten_row_is_the_only_error_whatever_follows(otbn, following):
    otbn[Reg.CMD] = Cmd.WIPE_DMEM
    otbn.wait()
    otbn.start(f"bn.ld w5, 32(x0); {following}")
    otbn.assert_locks(ErrBits.DMEM_INTG_VIOLATION, was_running=True)
