"""The core of the `opentitan` configuration: URND, `insn_cnt`, `wfi`, memory and late faults."""

from itertools import islice

import pytest

from otbnsim import ErrBits
from otbnsim.trace import trace

FIRST_URND = 0xAEEEA8ADD5FA64CD1CCB89609DE8CDF111278CC4C021999FE66777767776EEEF


def bivium():
    """The generator's output, one step for each bit."""
    seed = 0x66666666_55555555_44444444_33333333_22222222_11111111
    s = [seed >> index & 1 for index in range(177)]
    while True:
        p, q = s[65] ^ s[92], s[161] ^ s[176]
        yield p ^ q
        s = [q ^ s[68] ^ s[174] & s[175], *s[:92], p ^ s[170] ^ s[90] & s[91], *s[93:176]]


@pytest.fixture(scope="module")
def urnd():
    """Its value in each cycle."""
    bits = bivium()
    return [sum(b << at for at, b in enumerate(islice(bits, 389))) % 2**256 for _ in range(70)]


@pytest.fixture
def run(start):
    def run(source, **registers):
        simulator = start(f"{source}\necall", "opentitan", **registers)
        return simulator.run(), simulator.registers

    return run


def test_urnd_in_every_cycle(start, urnd):
    simulator = start("loopi 69, 1; bn.wsrr w0, urnd; ecall", "opentitan")
    assert urnd[0] == FIRST_URND
    assert [change.value for step in trace(simulator) for change in step.changes] == urnd[1:]


def test_urnd_moves_on_unread_and_in_stalls(run, urnd):
    _, registers = run("bn.wsrr w0, urnd; loopi 20, 1; bn.movr x0, x0; csrrs x2, urnd, x0")
    assert (registers["w0"], registers["x2"]) == (urnd[0], urnd[42] % 2**32)


@pytest.mark.parametrize(
    ("multiply", "cycles"),
    [
        ("bn.mulv.8s w0, w1, w2", 4),
        ("bn.mulvl.8s w0, w1, w2, 7", 4),
        ("bn.mulvm.8s w0, w1, w2", 12),
        ("bn.mulvml.8s w0, w1, w2, 7", 12),
    ],
)
def test_a_multiply_leaves_the_urnd_of_its_last_cycle_in_acc(run, urnd, multiply, cycles):
    result, registers = run(f"nop; {multiply}; bn.wsrr w3, urnd; bn.wsrr w4, acc")
    assert result.cycles == cycles + 4
    assert registers["acc"] == registers["w4"] == urnd[cycles]
    assert registers["w3"] == urnd[cycles + 1]


def test_insn_cnt(run):
    count = "csrrs x{}, insn_cnt, x0".format
    body = "loopi 5, 1; bn.mulv.8s w0, w0, w0; csrrw x0, insn_cnt, x9"
    _, registers = run(f"{count(2)}; {body}; {count(3)}", x2=7, x9=1000)
    assert (registers["x2"], registers["x3"]) == (0, 8)


def test_wfi_resumes_at_once(run):
    result, registers = run("loopi 3, 2; addi x2, x2, 1; wfi", x2=0)
    assert (result.err_bits, result.cycles, result.instructions, registers["x2"]) == (0, 8, 8, 3)


@pytest.mark.parametrize(
    "source",
    [
        "csrrw x0, urnd_ctrl, x0",
        "csrrs x2, urnd_status, x0",
        "bn.wsrr w0, urnd_state",
        "bn.wsrw 17, w0",
        "csrrs x2, 0x7e2, x0",
        *(
            f".word {0x5B | funct3 << 12 | size << 25}"
            for funct3 in (0, 3, 4, 7)
            for size in (1, 2)
        ),
        *(f".word {0x5B | funct3 << 12 | 3 << 25}" for funct3 in (0, 3, 4, 5, 7)),
        ".word 0x0000604b",  # The paper's bn.mulv.
    ],
)
def test_illegal(run, source):
    result, _ = run(source)
    assert (result.err_bits, result.instructions) == (ErrBits.ILLEGAL_INSN, 0)


def test_the_papers_vector_addition_runs_as_addm(run):
    _, registers = run(".word 0x0220d02b", w1=2**32 - 1, w2=1)
    assert registers["w0"] == 2**32


@pytest.mark.parametrize(("address", "error"), [(0x7FFC, 0), (0x8000, ErrBits.BAD_DATA_ADDR)])
def test_the_end_of_dmem(run, address, error):
    assert run("sw x0, 0(x2)", x2=address)[0].err_bits == error


@pytest.mark.parametrize("following", ["li x3, 1", "ecall", "sw x0, 1(x0)"])
def test_a_bad_load_retires_and_the_next_instruction_faults(run, following):
    result, registers = run(f"lw x2, 0(x0); {following}", x2=7, x3=9)
    assert (result.err_bits, result.fault.pc, result.cycles) == (ErrBits.DMEM_INTG_VIOLATION, 4, 3)
    assert (registers["x2"], registers["x3"]) == (0, 9)


def test_a_bad_wide_load_keeps_the_good_words(run):
    result, registers = run("sw x2, 4(x0); loopi 2, 2; nop; bn.lid x3++, 0(x0)", x2=7, x3=5, w5=1)
    assert (result.err_bits, result.fault.pc) == (ErrBits.DMEM_INTG_VIOLATION, 8)
    assert (registers["w5"], registers["x3"]) == (7 << 32, 6)


def test_a_late_fault_is_a_step_of_its_own(start):
    steps = trace(start("lw x2, 0(x0); li x3, 1; ecall", "opentitan"))
    assert [(step.pc, len(step.changes)) for step in steps] == [(0, 1), (4, 0)]
