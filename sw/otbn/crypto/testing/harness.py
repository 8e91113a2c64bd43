"""Calls one kernel through harness.s, and checks that it keeps the conventions of program.inc."""

import random
import struct
from collections.abc import Mapping, Sequence

from otbnsim import Simulator

_BUFFERS = ("first", "second", "third")
_NOT_THE_KERNEL = {"", "init_kernels", "fake_squeeze_32", "fake_squeeze_24", "fake_absorb"}


def pack(values: Sequence[int], code: str) -> bytes:
    return struct.pack(f"<{len(values)}{code}", *values)


def unpack(data: bytes, code: str) -> list[int]:
    return [value for (value,) in struct.iter_unpack(f"<{code}", data)]


def run_bare(simulator: Simulator, kernel: str, **memory: bytes) -> Simulator:
    """For sweeps of many thousand calls: no junk in the registers, and no checks on them."""
    simulator.set_register("x4", simulator.program.symbol(kernel).address)
    for name, data in memory.items():
        simulator.write(name, data)
    fault = simulator.run().fault
    assert fault is None, fault
    return simulator


class Call:
    """`buffers` are at a0, a1 and a2, `wide` is in w0 and up, and the fake hash gives `stream`."""

    def __init__(
        self,
        simulator: Simulator,
        kernel: str,
        *buffers: bytes,
        wide: bytes = b"",
        stream: bytes = b"",
        memory: Mapping[str, bytes] | None = None,
        **registers: int,
    ) -> None:
        self.simulator = simulator
        junk = random.Random(kernel)  # Hardware does not start with zeros in its registers.
        for number in range(32):
            word = wide[32 * number : 32 * number + 32] or junk.randbytes(32)
            simulator.set_register(f"w{number}", int.from_bytes(word, "little"))
        for number in range(2, 32):
            simulator.set_register(f"x{number}", junk.getrandbits(32))
        for name, value in {"x4": simulator.program.symbol(kernel).address, **registers}.items():
            simulator.set_register(name, value)
        for name, data in (*zip(_BUFFERS, buffers, strict=False), ("stream", stream)):
            simulator.write(name, data)
        for name, data in (memory or {}).items():
            simulator.write(name, data)
        before = simulator.registers
        fault = simulator.run(max_cycles=1_000_000).fault
        assert fault is None, fault
        self.registers = simulator.registers
        kept = {name: before[name] for name in ("x2", "x4", "x8", "x9")} | {"w31": 0}
        if "fake_word" not in simulator.program.symbols:  # The machine lacks bn.ld and bn.sd.
            kept |= {f"x{number}": number for number in range(16, 32)}
        kept["mod"] = int.from_bytes(simulator.read("initial_mod"), "little")
        assert {name: self.registers[name] for name in kept} == kept
        assert not simulator.call_stack
        assert not simulator.loop_stack

    def wide(self, words: int) -> bytes:
        return b"".join(self.registers[f"w{n}"].to_bytes(32, "little") for n in range(words))

    @property
    def passed(self) -> bool:
        """The result of a kernel that checks something."""
        return self.registers["x10"] != 0

    def buffer(self, index: int, size: int) -> bytes:
        return self.simulator.read(_BUFFERS[index], size)

    @property
    def absorbed(self) -> bytes:
        start = self.simulator.program.symbol("absorbed").address
        end = int.from_bytes(self.simulator.read("next_absorbed", 4), "little")
        return self.simulator.read("absorbed", end - start)

    @property
    def cycles(self) -> int:
        """From the kernel's first instruction through its `ret`."""
        costs = self.simulator.statistics.by_label
        return sum(costs[label].cycles for label in costs.keys() - _NOT_THE_KERNEL)
