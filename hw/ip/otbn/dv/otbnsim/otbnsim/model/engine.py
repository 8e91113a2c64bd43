"""Runs a program on the model: fetch, the two stacks, and counting."""

from collections.abc import Callable
from weakref import WeakKeyDictionary

from otbnsim.decode import CALL_STACK_REGISTER, Operation
from otbnsim.environment import Environment
from otbnsim.errors import DeadlockError, ErrBits
from otbnsim.extensions import bind
from otbnsim.image import Image
from otbnsim.model.machine import STACK_DEPTH, Loop, Machine, Stop
from otbnsim.model.semantics import SEMANTICS, SPECIALS, Semantics

# An instruction's function, its operands in order, and its cycles.
_Step = tuple[Semantics, tuple[object, ...], int]
_Action = Callable[[Machine], int | None]

_FIRST_CYCLE_ERRORS = (
    ErrBits.BAD_DATA_ADDR
    | ErrBits.BAD_INSN_ADDR
    | ErrBits.ILLEGAL_INSN
    | ErrBits.LOOP
    | ErrBits.MAI_ERROR
)
_LATE_ERRORS = ErrBits.DMEM_INTG_VIOLATION | ErrBits.RND_REP_CHK_FAIL | ErrBits.RND_FIPS_CHK_FAIL
_STEPS = WeakKeyDictionary[Image, list[_Step]]()


class PythonEngine:
    def __init__(self, image: Image, environment: Environment) -> None:
        if image not in _STEPS:
            _STEPS[image] = _bind_all(image)
        self._steps = _STEPS[image]
        self._machine = Machine(image, environment)
        self._executions = self._machine.executions
        self._first_executions: dict[int, int] = {}
        self.done = False
        self.err_bits = 0

    def run(self, until: int) -> None:
        m, steps, executions = self._machine, self._steps, self._executions
        loops, first_executions = m.loops, self._first_executions
        m.until = 0 if m.late_errors else until
        try:
            while m.cycles < m.until:
                pc = m.pc
                execute, operands, cycles = steps[pc >> 2]
                if pc not in first_executions:
                    first_executions[pc] = m.cycles
                target = execute(m, *operands)
                m.cycles += cycles
                executions[pc >> 2] += 1
                if target is not None:
                    m.pc = target
                elif loops and pc == loops[-1].last:
                    m.pc = _end_iteration(loops)
                else:
                    m.pc = pc + 4
            if m.cycles < until:
                raise Stop(m.late_errors)
        except Stop as stop:
            m.cycles += 1
            self.done, self.err_bits = True, int(stop.bits)
            if not stop.bits:
                executions[m.pc >> 2] += 1

    @property
    def pc(self) -> int:
        return self._machine.pc

    @pc.setter
    def pc(self, address: int) -> None:
        self._machine.pc = address

    @property
    def cycles(self) -> int:
        return self._machine.cycles

    @property
    def instructions(self) -> int:
        return sum(self._executions)

    def register(self, name: str) -> int:
        m = self._machine
        if name[0] not in "xw":
            return SPECIALS["base", name].read(m)
        return (m.x if name[0] == "x" else m.w)[int(name[1:])]

    def set_register(self, name: str, value: int) -> None:
        m = self._machine
        if name[0] not in "xw":
            SPECIALS["base", name].write(m, value)
        else:
            (m.x if name[0] == "x" else m.w)[int(name[1:])] = value

    def call_stack(self) -> list[int]:
        return list(self._machine.calls)

    def loop_stack(self) -> list[tuple[int, int, int]]:
        return [(*loop,) for loop in self._machine.loops]

    def set_remaining(self, iterations: int) -> None:
        loops = self._machine.loops
        loops[-1] = loops[-1]._replace(remaining=iterations)

    def read_dmem(self, address: int, size: int) -> bytes:
        return bytes(self._machine.dmem[address : address + size])

    def write_dmem(self, address: int, data: bytes) -> None:
        self._machine.store(address, data)

    def written_words(self, first: int, count: int) -> bytes:
        return bytes(self._machine.written[first : first + count])

    def executions(self) -> list[int]:
        return list(self._executions)

    def waits(self) -> list[int]:
        waits = [0] * len(self._executions)
        for pc, cycles in self._machine.waits.items():
            waits[pc // 4] = cycles
        return waits

    def first_executions(self) -> dict[int, int]:
        return {
            pc: at for pc, at in self._first_executions.items() if pc < 4 * len(self._executions)
        }

    def first_indirect_uses(self) -> dict[tuple[int, bool], tuple[int, int]]:
        return dict(self._machine.indirect_uses)


def _end_iteration(loops: list[Loop]) -> int:
    first, last, remaining = loops.pop()
    if remaining == 1:
        return last + 4
    loops.append(Loop(first, last, remaining - 1))
    return first


def _bind_all(image: Image) -> list[_Step]:
    steps = [_bind(operation) for operation in image.operations]
    missing = image.config.imem_size // 4 - len(steps)
    if not missing:
        execute, operands, cycles = steps[-1]
        steps[-1] = _at_top_of_imem, (lambda m: execute(m, *operands),), cycles
    return steps + [(_fetch_unwritten, (), 1)] * missing


def _bind(operation: Operation) -> _Step:
    execute, operands = bind(operation, SEMANTICS, SPECIALS)
    if operation.control or operation.pops or operation.pushes:
        return _with_stacks, (operation, lambda m: execute(m, *operands)), operation.cycles
    return execute, operands, operation.cycles


def _fetch_unwritten(_: Machine) -> None:
    raise Stop(ErrBits.IMEM_INTG_VIOLATION)


def _with_stacks(m: Machine, operation: Operation, action: _Action) -> int | None:
    """Execute an instruction that uses x1, or that must not end a loop body."""
    calls = m.calls
    underflow = operation.pops and not calls
    overflow = operation.pushes and not operation.pops and len(calls) == STACK_DEPTH
    ends_loop = operation.control and bool(m.loops) and m.pc == m.loops[-1].last
    if operation.pops:
        m.x[CALL_STACK_REGISTER] = calls[-1] if calls else 0
    if underflow or overflow or ends_loop:
        others = _errors_of(m, action) & _FIRST_CYCLE_ERRORS
        if underflow:  # Only the checks that do not rest on the missing operand count.
            has_address = operation.operands.get("xa") != CALL_STACK_REGISTER
            others &= ErrBits.ILLEGAL_INSN | ErrBits.BAD_DATA_ADDR * has_address
        raise Stop(ErrBits.CALL_STACK * (underflow or overflow) | ErrBits.LOOP * ends_loop | others)
    target = action(m)
    if operation.pops:
        calls.pop()
    if operation.pushes:
        calls.append(m.x[CALL_STACK_REGISTER])
    return target


def _errors_of(m: Machine, action: _Action) -> int:
    """What else an instruction raises that is bound to fault. It changes nothing."""
    before = m.snapshot()
    try:
        action(m)
    except Stop as stop:
        return stop.bits
    finally:
        vars(m).update(before)
    return 0


def _at_top_of_imem(m: Machine, action: _Action) -> int | None:
    """Execute the last word of IMEM, which faults in its first cycle if it has nowhere to go."""
    if m.loops and m.pc == m.loops[-1].last and m.loops[-1].remaining > 1:
        return action(m)
    before = m.snapshot()
    try:
        if (target := action(m)) is not None:
            return target
    except Stop as stop:
        if not stop.bits & _LATE_ERRORS:
            raise
    except DeadlockError:
        pass
    vars(m).update(before)
    raise Stop(ErrBits.BAD_INSN_ADDR)
