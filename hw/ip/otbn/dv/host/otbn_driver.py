"""What the host tests do to the block. The numbers are upstream's, not from our register map."""

import struct
from collections.abc import Callable, Iterable
from enum import IntEnum
from typing import Any

import otbn_chip

CONFIG: str = otbn_chip.CONFIG
BASE = 0x41130000
IMEM, IMEM_BYTES, DMEM, DMEM_BYTES, SCRATCHPAD = {
    "ext": (0x8000, 32 * 1024, 0x20000, 128 * 1024, 96 * 1024),
    "max": (0x4000, 16 * 1024, 0x8000, 32 * 1024, 16 * 1024),
}[CONFIG]
PUT_FULL, PUT_PARTIAL, GET = 0, 1, 4
LC_ON, LC_OFF = 0x5, 0xA
MUBI_TRUE, MUBI_FALSE = 0x6, 0x9

FILL_DMEM = f"bn.wsrr w0, urnd; li x3, {DMEM_BYTES // 32}; li x2, 0; loop x3, 1; bn.sid x0, 0(x2++)"

RAM = "gen_generic.u_impl_generic"
FLOP = "gen_generic.u_impl_generic.q_o"


class Reg(IntEnum):
    INTR_STATE = 0x00
    INTR_ENABLE = 0x04
    INTR_TEST = 0x08
    ALERT_TEST = 0x0C
    CMD = 0x10
    CTRL = 0x14
    STATUS = 0x18
    ERR_BITS = 0x1C
    FATAL_ALERT_CAUSE = 0x20
    INSN_CNT = 0x24
    LOAD_CHECKSUM = 0x28


class Cmd(IntEnum):
    EXECUTE = 0xD8
    WIPE_DMEM = 0xC3
    WIPE_IMEM = 0x1E


class Status(IntEnum):
    IDLE = 0x00
    EXECUTE = 0x01
    WIPE_DMEM = 0x02
    WIPE_IMEM = 0x03
    WIPE_INTERNAL = 0x04
    LOCKED = 0xFF


def words_of(data: bytes) -> list[int]:
    return [word for (word,) in struct.iter_unpack("<I", data)]


class Otbn:
    """`otbn[offset]` is a bus access that must succeed. `chip` is an otbn_chip.Chip."""

    def __init__(self, chip: Any, assemble: Callable[[str], bytes]) -> None:
        self.chip, self._assemble = chip, assemble

    def transact(self, opcode: int, offset: int, data: int = 0, **fields: int) -> Any:
        return self.chip.transact(opcode, BASE + offset, data, **fields)

    def __getitem__(self, offset: int) -> int:
        response = self.transact(GET, offset)
        assert not response.error
        assert response.intact
        return int(response.data)

    def __setitem__(self, offset: int, value: int) -> None:
        assert not self.transact(PUT_FULL, offset, value).error

    def read(self, offset: int, count: int) -> list[int]:
        return [self[offset + 4 * i] for i in range(count)]

    def write(self, offset: int, words: Iterable[int]) -> None:
        for i, word in enumerate(words):
            self[offset + 4 * i] = word

    def wait(self) -> list[int]:
        """Polls until the block is idle or locked. Returns the values that STATUS went through."""
        seen: list[int] = []
        for _ in range(10_000):
            if [status := self[Reg.STATUS]] != seen[-1:]:
                seen.append(status)
            if status in (Status.IDLE, Status.LOCKED):
                self.chip.tick(20)  # For an alert's handshake.
                return seen
        raise TimeoutError(f"STATUS went through {seen}")

    def start(self, source: str) -> None:
        self.write(IMEM, words_of(self._assemble(source)))
        self[Reg.CMD] = Cmd.EXECUTE

    def run(self, source: str) -> list[int]:
        self.start(source)
        return self.wait()

    def peek(self, path: str) -> list[int]:
        return [int.from_bytes(element, "little") for element in self.chip.peek(path)]

    def holds_nothing(self, memory: str) -> bool:
        """Whether every row of a memory, and its output register, has been wiped."""
        return not any(self.peek(f"{memory}.{RAM}.mem") + self.peek(f"{memory}.{RAM}.rdata_o"))

    def assert_locks(self, cause: int, *, was_running: bool) -> None:
        """Waits for the lock, and checks all that goes with it. `cause` is as in ERR_BITS."""
        assert self.wait()[-2:] == [Status.WIPE_INTERNAL, Status.LOCKED]
        assert self[Reg.FATAL_ALERT_CAUSE] == cause >> 16
        assert self[Reg.ERR_BITS] == (cause if was_running else 0)
        assert self[Reg.INTR_STATE] == was_running
        assert self[Reg.INSN_CNT] == 0
        assert self.holds_nothing("u_imem")
        assert self.holds_nothing("u_dmem")
        fatal, recoverable = self.chip.alerts
        assert fatal > 100 if cause else fatal == 0
        assert recoverable == 0
