"""Sessions on the KMAC port, with random gaps that move each access against the core's timing."""

from hw.ip.otbn.dv.rig.builder import Builder
from hw.ip.otbn.dv.rig.instructions import straight
from hw.ip.otbn.dv.rig.polling import watch
from otbnsim.model.machine import STACK_DEPTH

# The rate, and how many bytes of output to read at most.
_FUNCTIONS = {
    "KMAC_SHA3_224": (144, 28),
    "KMAC_SHA3_256": (136, 32),
    "KMAC_SHA3_384": (104, 48),
    "KMAC_SHA3_512": (72, 64),
    "KMAC_SHAKE128": (168, 768),
    "KMAC_SHAKE256": (136, 768),
}


def has_kmac(b: Builder) -> bool:
    return "kmac" in b.config.extensions


def session(b: Builder) -> None:
    """Hash a message, or abandon it half way."""
    writes, reads = _start(b)
    if b.chance(0.1):
        _transfer(b, b.random.randint(0, writes), [])
    else:
        _transfer(b, writes, reads[: b.random.randint(1, len(reads))])
    if b.chance(0.5):
        _configure(b, b.isa.constants["KMAC_RELEASE"])


def broken_session(b: Builder) -> None:
    """Break the protocol, which as a rule ends in a wait that cannot end."""
    writes, reads = _start(b)
    if b.chance(0.3):
        _configure(b, b.random.getrandbits(b.random.choice((5, 32))))
    surplus_writes, surplus_reads = b.random.choice(((-1, 0), (1, 0), (0, 1)))
    _transfer(b, writes + surplus_writes, reads + reads[:surplus_reads])


def _start(b: Builder) -> tuple[int, list[str]]:
    """Configure a hash; return the writes that it needs and the reads that it allows."""
    name, (rate, output_bytes) = b.random.choice(list(_FUNCTIONS.items()))
    near = b.random.choice((rate, rate, 32, 8)) * b.random.randrange(5)
    length = max(0, near + b.random.choice((0, 0, -1, 1, b.random.randint(-40, 110))))
    _configure(b, b.isa.constants[name] | length << b.isa.constants["KMAC_LENGTH_SHIFT"])
    return -(-length // 32), _reads(b, output_bytes)


def _reads(b: Builder, output_bytes: int) -> list[str]:
    """The registers to read, in order, to take that much output."""
    if "kmac_digest24" not in b.isa.special_registers["wsr"]:
        return ["kmac_digest"] * -(-output_bytes // 32)
    short_share, reads = b.random.choice((0, 0.5, 1)), []
    while output_bytes > 0:
        name, size = ("kmac_digest24", 24) if b.chance(short_share) else ("kmac_digest", 32)
        reads.append(name)
        output_bytes -= size
    return reads


def _configure(b: Builder, value: int) -> None:
    register = b.gpr()
    if b.chance(0.5):
        b.set_gpr(register, value)
        b.emit(b.random.choice(("csrrw", "csrrs")), csr=b.special("csr", "kmac_cfg"), xa=register)
    else:
        wide = b.random.randrange(32)
        b.set_gpr(register, value)
        b.emit("sw", xb=register, imm=32)
        b.set_wdr(wide, 1)
        b.emit("bn.wsrw", wsr=b.special("wsr", "kmac_cfg"), wa=wide)


def _transfer(b: Builder, writes: int, reads: list[str]) -> None:
    gaps = b.random.choice((0, 0.2, 0.6))
    for name in ["kmac_msg"] * writes + reads:
        if b.chance(gaps):
            _gap(b)
        wide = b.random.randrange(32)
        if b.has_lattice and b.chance(gaps):  # A load just before an access that may stall.
            b.set_wdr(wide)
        if name == "kmac_msg":
            b.emit("bn.wsrw", wsr=b.special("wsr", name), wa=wide)
        else:
            b.emit("bn.wsrr", wsr=b.special("wsr", name), wd=wide)


def _gap(b: Builder) -> None:
    if b.loops == STACK_DEPTH or b.chance(0.3):
        straight(b, in_session=True)
    else:
        watch(b, "kmac_status")
