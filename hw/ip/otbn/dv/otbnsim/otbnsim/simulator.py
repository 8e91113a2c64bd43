"""One run of a program, as its host sees it."""

from collections.abc import Collection, Container, Iterable, Iterator
from dataclasses import dataclass

from otbn_isa import InputError
from otbn_isa.files import StrPath
from otbnsim.accesses import read_gpr
from otbnsim.engine import REGISTER_BITS, Engine, EngineFactory
from otbnsim.environment import Environment
from otbnsim.errors import FATAL, DeadlockError, ErrBits, Fault, SimulationError
from otbnsim.hazards import abandoned_loops, unwritten_reads
from otbnsim.labels import label_and_offset
from otbnsim.loop_warps import LoopWarps
from otbnsim.model.engine import PythonEngine
from otbnsim.native import NativeEngine, fastest_engine
from otbnsim.parts import Parts
from otbnsim.program import Program
from otbnsim.rtl.engine import RtlEngine
from otbnsim.statistics import Statistics

MAX_CYCLES = 500_000_000
_LOG_CYCLES = 1 << 15  # Bounds the memory of the native log of departures.
DEFAULT_BACKEND = "native"
BACKENDS: dict[str, EngineFactory] = {
    "native": fastest_engine,
    "python": PythonEngine,
    "rtl": RtlEngine,
}


@dataclass(frozen=True)
class Result:
    cycles: int
    instructions: int  # INSN_CNT: without a faulting instruction, and 0 after a fatal error.
    err_bits: ErrBits
    fault: Fault | None


class Simulator:
    def __init__(
        self,
        program: Program,
        *,
        backend: str = DEFAULT_BACKEND,
        environment: Environment | None = None,
        waves: StrPath | None = None,
    ) -> None:
        if backend not in BACKENDS:
            raise InputError(f"unknown backend {backend!r}; choose from {', '.join(BACKENDS)}")
        if waves is not None and backend != "rtl":
            raise InputError(f"only the rtl backend has waves, and this is {backend}")
        self.program = program
        self._environment = environment or Environment()
        self._engine: Engine = (
            BACKENDS[backend](program, self._environment)
            if waves is None
            else RtlEngine(program, self._environment, waves=waves)
        )
        self._injected = ErrBits(0)
        self._set_at: dict[str, int] = {}  # The cycle in which the host first set each register.
        self._warps = LoopWarps(program)
        self.set_breakpoints(())

    def run(self, max_cycles: int = MAX_CYCLES) -> Result:
        """Run to the `ecall` or to a fault, through any breakpoints."""
        self._advance(max_cycles)
        if not self.done:
            raise self._overrun(max_cycles)
        errors = ErrBits(self._engine.err_bits) | self._injected
        if errors & ~FATAL and self._environment.software_errors_fatal:
            errors |= ErrBits.FATAL_SOFTWARE
        late = self.program.config.late_load_errors
        fault = Fault(errors, self.pc, *self._symbol_and_source(self.pc), late) if errors else None
        instructions = 0 if errors & FATAL else self._engine.instructions
        return Result(self.cycles, instructions, errors, fault)

    def step(self) -> None:
        """Execute one instruction, with all its cycles."""
        self._advance(self.cycles + 1)

    def set_breakpoints(self, addresses: Iterable[int]) -> None:
        """Replace the addresses that `resume` stops at."""
        breakpoints = frozenset(map(self._instruction_at, addresses))
        self._breakpoints, self._stops = breakpoints, breakpoints | self._warps.addresses
        if isinstance(self._engine, NativeEngine):
            self._engine.set_breakpoints(list(self._stops))

    def narrow_breakpoints(self, transfers: set[int], rows: Iterable[int]) -> None:
        """Let `resume` pass the breakpoints at these loads and stores, if that is quicker, unless
        they aim at one of these 256-bit rows of DMEM. It holds until `set_breakpoints`."""
        if isinstance(self._engine, NativeEngine):
            self._engine.narrow_breakpoints(list(transfers - self._warps.addresses), list(rows))

    def resume(self, max_cycles: int = MAX_CYCLES) -> None:
        """Execute at least one instruction, and go on to a breakpoint or to the end."""
        if not self.advance(max_cycles) and not self.done:
            raise self._overrun(max_cycles)

    def advance(self, until: int) -> bool:
        """As `resume`, but to reach that cycle count is no error. True at a breakpoint."""
        return self._advance(until, self._breakpoints)

    def departures(
        self, addresses: Collection[int], max_cycles: int = MAX_CYCLES
    ) -> Iterator[tuple[int, int, int, int]]:
        """Run to the end. As an instruction at one of the addresses retires, yield its address, the
        next one, the depth of the call stack and the cycles so far. The run may be further on."""
        engine = self._engine
        while not self.done:
            if self.cycles >= max_cycles:
                raise self._overrun(max_cycles)
            if isinstance(engine, NativeEngine):
                engine.log_departures(list(addresses))
                try:
                    self._advance(min(max_cycles, self.cycles + _LOG_CYCLES))
                finally:
                    engine.log_departures([])
                    yield from engine.departures()
            else:
                source = self.pc
                self.step()
                if source in addresses and not self.done:
                    yield source, self.pc, len(self.call_stack), self.cycles

    def inject(self, error: ErrBits) -> None:
        """Raise a fatal error from outside the program, as a fault in the chip would."""
        if not error or error & ~FATAL:
            raise InputError("only a fatal error can be injected")
        self._injected |= error

    @property
    def done(self) -> bool:
        return self._engine.done or bool(self._injected)

    @property
    def cycles(self) -> int:
        return self._engine.cycles

    @property
    def pc(self) -> int:
        return self._engine.pc

    def jump(self, target: str | int) -> None:
        """Continue at a label or address."""
        if self.done:
            raise InputError("the run has ended; start another with a new Simulator")
        self._engine.pc = self._instruction_at(target)

    @property
    def registers(self) -> dict[str, int]:
        """x2..x31, w0..w31, mod, acc, fg0 and fg1."""
        return {name: self._engine.register(name) for name in REGISTER_BITS}

    def set_register(self, name: str, value: int) -> None:
        if name not in REGISTER_BITS:
            raise InputError(f"{name!r} is not a register that can be set")
        if not 0 <= value < 1 << REGISTER_BITS[name]:
            raise InputError(f"{value:#x} does not fit in {name}")
        self._engine.set_register(name, value)
        self._set_at.setdefault(name, self.cycles)

    def register(self, name: str) -> int:
        """One of `registers`, without the cost of the others."""
        if name not in REGISTER_BITS:
            raise InputError(f"{name!r} is not a register that can be read")
        return self._engine.register(name)

    def gpr(self, index: int) -> int:
        """What the next instruction would get from a GPR, for x0 and x1 too."""
        return read_gpr(self._engine, index)

    @property
    def call_stack(self) -> list[int]:
        """Bottom first."""
        return self._engine.call_stack()

    @property
    def loop_stack(self) -> list[tuple[int, int, int]]:
        """First address, last address and remaining iterations of each loop, outermost first."""
        return self._engine.loop_stack()

    @property
    def warnings(self) -> list[str]:
        """Registers read before they were written and, once done, loops left on the stack."""
        hazards = list(unwritten_reads(self.program, self._engine, self._set_at))
        if self._engine.done:
            hazards += abandoned_loops(self._engine)
        return [f"warning: {self._place(pc)}: {text}" for pc, text in hazards]

    @property
    def statistics(self) -> Statistics:
        return Statistics(self.program, self._engine.executions(), self._engine.waits())

    def tally(self, parts: Parts) -> list[int]:
        """The instructions, then the stalls, of each part in turn. Quicker than `statistics`."""
        if isinstance(self._engine, NativeEngine):
            return self._engine.tally(parts.ends, parts.owners, len(parts.names))
        return parts.tally(self.statistics)

    @property
    def dmem_used(self) -> int:
        """The bytes of DMEM that the program's data, the host or the run has written."""
        return 4 * self._engine.written_words(0, self.program.config.dmem_size // 4).count(1)

    def write(self, where: str | int, data: bytes) -> None:
        """Write DMEM at a symbol or address. Zeros pad the data to whole 32-bit words."""
        data = bytes(memoryview(data))
        address = self._locate(where, len(data))
        self._engine.write_dmem(address, data + bytes(-len(data) % 4))

    def read(self, where: str | int, size: int | None = None) -> bytes:
        """Read DMEM at a symbol or address; by default, as much as the symbol's `.size`."""
        if size is None:
            size = self.program.symbol(where).size if isinstance(where, str) else 0
            if not size:
                raise InputError(f"{where!r} has no .size, so say how much to read")
        address = self._locate(where, size)
        word = self._engine.written_words(address // 4, -(-size // 4)).find(0)
        if word >= 0:
            raise InputError(f"byte {4 * word} of {where!r} was never written")
        return self._engine.read_dmem(address, size)

    def dump_dmem(self) -> tuple[bytes, bytes]:
        """All of DMEM, with zeros where it was never written, and for each word 1 if it was."""
        size = self.program.config.dmem_size
        return self._engine.read_dmem(0, size), self._engine.written_words(0, size // 4)

    def _instruction_at(self, target: str | int) -> int:
        address = self.program.symbol(target, "IMEM").address if isinstance(target, str) else target
        if address % 4 or not 0 <= address < len(self.program.code):
            raise InputError(f"there is no instruction at {target!r}")
        return address

    def _locate(self, where: str | int, size: int) -> int:
        symbol = self.program.symbol(where, "DMEM") if isinstance(where, str) else (where, 0)
        address, declared = symbol
        if 0 < declared < size:
            raise InputError(f"{where!r} holds {declared} bytes, not {size}")
        if address % 4:
            raise InputError(f"{where!r} is not aligned to 4 bytes")
        if not 0 <= address <= address + size <= self.program.config.dmem_size:
            raise InputError(f"{size} bytes at {where!r} do not lie in DMEM")
        return address

    def _advance(self, until: int, breakpoints: Container[int] = ()) -> bool:
        """Returns whether it stopped at one of the breakpoints."""
        engine = self._engine
        # Only the native engine looks out for addresses itself.
        single_steps = self._stops and not isinstance(engine, NativeEngine)
        try:
            while not self.done and engine.cycles < until:
                if engine.pc in self._warps.addresses:
                    self._warps.apply(engine)
                engine.run(engine.cycles + 1 if single_steps else until)
                if engine.pc in breakpoints and not engine.done:
                    return True
        except DeadlockError as reason:
            message = f"the program waits for ever at {self._place(self.pc)}: {reason}"
            raise SimulationError(message) from None
        return False

    def _overrun(self, limit: int) -> SimulationError:
        place = self._place(self.pc)
        return SimulationError(f"the program did not end within {limit:,} cycles; it is at {place}")

    def _symbol_and_source(self, pc: int) -> tuple[str | None, str | None]:
        return label_and_offset(self.program, pc), self.program.source_line(pc)

    def _place(self, pc: int) -> str:
        return ", ".join(filter(None, (f"PC {pc:#x}", *self._symbol_and_source(pc))))
