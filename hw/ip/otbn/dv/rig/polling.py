"""Accesses to special registers that are polled, and waits that notice when a status changes."""

from hw.ip.otbn.dv.rig.builder import Builder
from otbnsim.model.machine import STACK_DEPTH


def watch(b: Builder, status_name: str, reads: int | None = None) -> None:
    """Spend two cycles on each read, of a random number by default.

    Their sum shows the very cycle in which the status changes.
    """
    status, total = b.random.sample(range(2, 32), 2)
    if reads is None:
        reads = b.random.randint(1, b.random.choice((4, 70)))

    def read() -> None:
        b.emit("csrrs", xd=status, csr=b.special("csr", status_name))
        b.emit("add", xd=total, xa=total, xb=status)

    if reads and b.loops < STACK_DEPTH:
        with b.spanning("loopi", count=reads):
            read()
    else:
        for _ in range(reads):
            read()


def write_csr(b: Builder, name: str, value: int) -> None:
    register = b.gpr()
    b.set_gpr(register, value)
    b.emit("csrrw", xd=b.random.choice((0, b.gpr())), csr=b.special("csr", name), xa=register)


def write_wsr(b: Builder, name: str) -> None:
    register = b.random.randrange(32)
    if b.chance(0.7):
        b.set_wdr(register)
    b.emit("bn.wsrw", wsr=b.special("wsr", name), wa=register)


def read_wsr(b: Builder, name: str) -> None:
    b.emit("bn.wsrr", wsr=b.special("wsr", name), wd=b.random.randrange(32))
