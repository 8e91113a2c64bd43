"""Integer expressions over numbers, symbols, registers and words of DMEM."""

import ast
import operator
import re
from collections.abc import Callable

from otbn_isa import InputError
from otbn_isa.asm.operands import BUILT_IN_REGISTERS
from otbnsim import Program, Simulator
from otbnsim.engine import REGISTER_BITS

Expression = Callable[[Simulator], int]

MAX_BITS = 8192
REGISTERS = {"x0": 32, "x1": 32, **REGISTER_BITS, "pc": 32, "cycles": 64}

_NAME = re.compile(r"(?<![\w.$])(?!dmem\s*\[)[A-Za-z_.$][\w.$]*")
_AFTER_OPERATOR = r"(^|[-+*/%|^~!<>=(\[]|&&)\s*"
_POINTER = re.compile(_AFTER_OPERATOR + r"\*\s*([\w.$]+|\([^()]*\))")
_ADDRESS_OF = re.compile(_AFTER_OPERATOR + r"&(?!&)")
_LOGIC = {"&&": " and ", "||": " or ", "!": " not "}


def _equal(left: int, right: int) -> bool:
    """Registers are unsigned, but `x2 == -1` should hold as it does in gdb."""
    low, high = sorted((left, right))
    return high - low in ((1 << 32, 1 << 256) if low < 0 <= high else ()) or low == high


_OPERATORS: dict[type[ast.AST], Callable[..., int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.floordiv,
    ast.Mod: operator.mod,
    ast.LShift: lambda value, bits: value << min(bits, MAX_BITS + 1),
    ast.RShift: operator.rshift,
    ast.BitAnd: operator.and_,
    ast.BitOr: operator.or_,
    ast.BitXor: operator.xor,
    ast.USub: operator.neg,
    ast.Invert: operator.invert,
    ast.Not: operator.not_,
    ast.Eq: _equal,
    ast.NotEq: lambda left, right: not _equal(left, right),
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}


def register_named(program: Program, name: str) -> str | None:
    """A symbol hides a register of its name, unless `$` stands before that."""
    if name in program.symbols:
        return None
    name = name.removeprefix("$").lower()
    if name in BUILT_IN_REGISTERS:
        kind, number = BUILT_IN_REGISTERS[name]
        name = {"gpr": f"x{number}", "wdr": f"w{number}"}.get(kind, name)
    return name if name in REGISTERS else None


def read_register(simulator: Simulator, name: str) -> int:
    if name in REGISTER_BITS:
        return simulator.register(name)
    if name in ("x0", "x1"):
        return simulator.gpr(int(name[1]))
    return simulator.pc if name == "pc" else simulator.cycles


def evaluate(simulator: Simulator, text: str) -> int:
    return parse(simulator.program, text)(simulator)


def parse(program: Program, text: str) -> Expression:
    """Checks the syntax and the names now, so that a condition cannot fail on them later."""
    if not (text := text.strip()):
        raise InputError("an expression is missing")
    python = _POINTER.sub(r"\1dmem[\2]", _ADDRESS_OF.sub(r"\1", text))
    python = _NAME.sub(lambda name: _resolve(program, name[0]), python)
    python = re.sub(r"&&|\|\||!(?!=)", lambda word: _LOGIC[word[0]], python)
    try:
        return _compile(ast.parse(python.strip(), mode="eval").body)
    except (SyntaxError, ValueError, KeyError, RecursionError, MemoryError):
        raise InputError(f"cannot understand the expression {text[:60]!r}") from None


def _resolve(program: Program, name: str) -> str:
    if register := register_named(program, name):
        return register
    if name not in program.symbols:
        raise InputError(f"there is no register or symbol {name!r}")
    return str(program.symbol(name).address)


def _compile(node: ast.expr) -> Expression:
    match node:
        case ast.Constant(int(value)) if value.bit_length() <= MAX_BITS:
            return lambda _: value
        case ast.Name(name) if name in REGISTERS:
            return lambda simulator: read_register(simulator, name)
        case ast.Subscript(ast.Name("dmem"), index):
            address = _compile(index)
            return lambda simulator: _read_word(simulator, address(simulator))
        case ast.UnaryOp(operation, operand):
            return _apply(operation, operand)
        case ast.BinOp(left, operation, right) | ast.Compare(left, [operation], [right]):
            return _apply(operation, left, right)
        case ast.BoolOp(operation, operands):
            combine = all if isinstance(operation, ast.And) else any
            parts = list(map(_compile, operands))
            return lambda simulator: int(combine(part(simulator) for part in parts))
    raise SyntaxError


def _apply(operation: ast.AST, *operands: ast.expr) -> Expression:
    function, parts = _OPERATORS[type(operation)], list(map(_compile, operands))

    def apply(simulator: Simulator) -> int:
        values = [part(simulator) for part in parts]
        try:
            result = int(function(*values))
        except (ArithmeticError, ValueError) as error:
            raise InputError(str(error)) from None
        if result.bit_length() > MAX_BITS:
            raise InputError(f"a value may have at most {MAX_BITS:,} bits")
        return result

    return apply


def _read_word(simulator: Simulator, address: int) -> int:
    try:
        return int.from_bytes(simulator.read(address, 4), "little")
    except InputError:
        raise InputError(f"DMEM has no aligned and written word at {address:#x}") from None
