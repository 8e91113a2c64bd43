"""Where in DMEM an instruction loads or stores."""

from typing import NamedTuple

from otbnsim.decode import Operation
from otbnsim.simulator import Simulator

LOADS = {"lw": 4, "bn.lid": 32, "bn.ld": 32}
STORES = {"sw": 4, "bn.sid": 32, "bn.sd": 32, "bn.keep": 32}
_SIZES = LOADS | STORES


class Transfer(NamedTuple):
    address: int  # As the instruction computes it, so perhaps a bad one.
    size: int
    stores: bool

    @property
    def span(self) -> range:
        """The bytes that move. Only `bn.keep` may aim at the middle of them."""
        start = self.address - self.address % self.size
        return range(start, start + self.size)


def next_operation(simulator: Simulator) -> Operation | None:
    """None if the run has left the program."""
    operations, index = simulator.program.operations, simulator.pc // 4
    return operations[index] if index < len(operations) else None


def next_transfer(simulator: Simulator) -> Transfer | None:
    """That of the instruction at `pc`, if it is a load or a store."""
    operation = next_operation(simulator)
    if operation is None or operation.mnemonic not in _SIZES:
        return None
    operands = operation.operands
    address = simulator.gpr(operands["xa"]) + operands.get("imm", 0) + operands.get("offset", 0)
    return Transfer(address % (1 << 32), _SIZES[operation.mnemonic], operation.mnemonic in STORES)
