"""A test case: what to give a program, and what it must leave behind."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from otbn_isa import InputError
from otbnsim import ErrBits, Result, Simulator


@dataclass(frozen=True)
class State:
    """Values by register and by DMEM symbol. A string stands for the address of that symbol."""

    registers: dict[str, int | str] = field(default_factory=dict)
    dmem: dict[str, bytes | str] = field(default_factory=dict)


@dataclass(frozen=True)
class Case:
    inputs: State = field(default_factory=State)
    outputs: State = field(default_factory=State)
    entrypoint: int | str = 0

    def start(self, simulator: Simulator) -> None:
        """Give the inputs, and go to the entry point."""
        simulator.jump(self.entrypoint)
        for name, value in self.inputs.registers.items():
            simulator.set_register(name, _number(simulator, value))
        for symbol, data in self.inputs.dmem.items():
            if (address := _number(simulator, symbol)) % 4:
                raise InputError(f"the input {symbol!r} is not aligned to 4 bytes")
            simulator.write(address, _bytes(simulator, data))

    def compare(self, simulator: Simulator, result: Result, **implied: int | str) -> list[str]:
        """Describe each way in which a finished run differs from the outputs."""
        if "_expected_end_addr" in simulator.program.symbols:
            implied["STOP_PC"] = "_expected_end_addr"
        return [
            *_register_mismatches(simulator, result, implied | self.outputs.registers),
            *_dmem_mismatches(simulator, self.outputs.dmem),
        ]

    def run(self, simulator: Simulator) -> list[str]:
        """Start, run and compare."""
        self.start(simulator)
        # A routine that is entered directly ends in a fault: its `ret` finds no caller.
        implied = {} if simulator.pc else {"ERR_BITS": 0}
        result = simulator.run()
        mismatches = self.compare(simulator, result, **implied)
        if mismatches and result.fault:
            mismatches.append(f"The program stopped with {result.fault}")
        return mismatches


def _number(simulator: Simulator, value: int | str) -> int:
    return simulator.program.symbol(value).address if isinstance(value, str) else value


def _bytes(simulator: Simulator, value: bytes | str) -> bytes:
    return _number(simulator, value).to_bytes(4, "little") if isinstance(value, str) else value


def _mismatch(what: str, expected: str, actual: str) -> str:
    """Show both values, with a mark under each digit that differs."""
    marks = "".join(" " if a == b else "^" for a, b in zip(expected, actual, strict=False))
    return f"{what}\n  expected {expected}\n  actual   {actual}\n           {marks}".rstrip()


def _register_mismatches(
    simulator: Simulator, result: Result, expected: dict[str, int | str]
) -> Iterator[str]:
    actual = simulator.registers | {
        "x0": 0,
        "x1": 0,  # The call stack, which upstream's dump shows as 0.
        "ERR_BITS": int(result.err_bits),
        "INSN_CNT": result.instructions,
        "STOP_PC": simulator.pc,
    }
    for name, value in expected.items():
        want, got = _number(simulator, value), actual[name]
        if want == got:
            continue
        if name == "ERR_BITS":
            yield f"ERR_BITS\n  expected {_errors(want)}\n  actual   {_errors(got)}"
        else:
            width = 2 + (64 if name.startswith("w") or max(want, got) >> 32 else 8)
            yield _mismatch(name, f"{want:#0{width}x}", f"{got:#0{width}x}")


def _errors(bits: int) -> str:
    names = ", ".join(str(error.name) for error in ErrBits if bits & error)
    return f"{bits:#010x} ({names or 'none'})"


def _dmem_mismatches(simulator: Simulator, expected: dict[str, bytes | str]) -> Iterator[str]:
    row = 32
    for symbol, value in expected.items():
        address, data = _number(simulator, symbol), _bytes(simulator, value)
        if address + len(data) > simulator.program.config.dmem_size:
            raise InputError(f"{len(data)} bytes at {symbol!r} do not lie in DMEM")
        for start in range(0, len(data), row):
            want = data[start : start + row][::-1].hex()
            offsets = reversed(range(start, start + len(want) // 2))
            got = "".join(_byte_digits(simulator, address + offset) for offset in offsets)
            if want != got:
                what = f"{symbol}, bytes {start + len(want) // 2 - 1} down to {start}"
                yield _mismatch(what + " (?? was never written)" * ("?" in got), want, got)


def _byte_digits(simulator: Simulator, address: int) -> str:
    try:
        return f"{simulator.read(address & ~3, 4)[address & 3]:02x}"
    except InputError:
        return "??"
