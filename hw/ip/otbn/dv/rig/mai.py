"""Operations of the masking accelerator."""

from hw.ip.otbn.dv.rig.builder import Builder
from hw.ip.otbn.dv.rig.instructions import straight
from hw.ip.otbn.dv.rig.polling import read_wsr, watch, write_csr, write_wsr
from hw.ip.otbn.dv.rig.values import bits
from otbnsim.model.mai import A2B, B2A, INPUTS, RESULTS, SEC_ADD, SEC_ADD_MOD

_CODES = A2B, B2A, SEC_ADD, SEC_ADD_MOD


def operation(b: Builder) -> None:
    """One from start to end, with looks at the result on the way."""
    _start(b, bits(b.random, 32, 8380417) or 3329)
    for _ in range(b.random.randrange(3)):
        straight(b, in_session=True)
        watch(b, "mai_status", b.random.randrange(9))
        read_wsr(b, b.random.choice(RESULTS))
    status = b.gpr()
    b.emit("csrrs", xd=status, csr=b.special("csr", "mai_status"))
    b.emit("andi", xd=status, xa=status, imm=1)
    b.emit("bne", xa=status, target=-8)
    for name in RESULTS:
        read_wsr(b, name)


def disturbed_operation(b: Builder) -> None:
    """A write that is an error if it comes too soon."""
    _start(b, b.random.choice((0, 3329)))
    watch(b, "mai_status", b.random.randrange(b.random.choice((4, 16))))
    if b.chance(0.5):
        write_wsr(b, b.random.choice(INPUTS + RESULTS))
    else:
        write_csr(b, "mai_ctrl", 2 * b.random.choice((*_CODES, 0, 32)) + b.random.randrange(2))


def _start(b: Builder, modulus: int) -> None:
    write_csr(b, "mod0", modulus)
    for name in b.random.sample(INPUTS, b.random.randint(2, 4)):
        write_wsr(b, name)
    write_csr(b, "mai_ctrl", 2 * b.random.choice(_CODES) + 1)
