"""Gives the instructions of an extension from outside the repository their meaning."""

import inspect
import keyword
import sys
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from types import ModuleType

from otbn_isa import InputError
from otbn_isa.config import offer_extension
from otbn_isa.description import read_description
from otbn_isa.files import MIB, StrPath, read_bytes
from otbn_isa.isa import Decoded, get_isa
from otbn_isa.syntax import mnemonic_of, operands_of
from otbnsim.model.core import Core, DeclaredRegisters, PureCore
from otbnsim.model.machine import Machine, Stop
from otbnsim.model.semantics import SEMANTICS, Semantics

MAX_MODULE_BYTES = 16 * MIB


def load_extension(description: StrPath, semantics: StrPath) -> str:
    """Run the module, and return the name that a configuration can then take, as in `ext+name`."""
    name, contents = read_description(description)
    path = str(semantics)
    module = _execute(path)
    meanings = {
        mnemonic_of(row["syntax"]): _meaning(module, path, row["syntax"])
        for row in contents["instructions"]
    }
    SEMANTICS.add(name, meanings)
    offer_extension(name, contents)
    return name


def _execute(path: str) -> ModuleType:
    """Not by an import, which would leave a __pycache__ and could miss an edit."""
    source, module = read_bytes(path, MAX_MODULE_BYTES), ModuleType(f"{__name__}.module")
    module.__file__ = path
    sys.modules[module.__name__] = module  # Where `dataclass` looks for it.
    with _blaming(path):
        exec(compile(source, path, "exec"), vars(module))
    return module


def _meaning(module: ModuleType, path: str, template: str) -> Semantics:
    mnemonic = mnemonic_of(template)
    name = _identifier(mnemonic.replace(".", "_"))
    function: Callable[..., object] | None = getattr(module, name, None)
    if not inspect.isfunction(function):
        raise InputError(f"{path}: {mnemonic} needs a function {name}")
    operands = operands_of(template)
    first, *parameters = inspect.signature(function).parameters or [""]
    wanted = {each: each if each in operands else each.removesuffix("_") for each in parameters}
    if first.removesuffix("_") in ("", *operands) or not {*wanted.values()} <= {*operands}:
        expected = ", ".join(["core", *map(_identifier, operands)])
        raise InputError(f"{path}: expected {name}({expected}), in which operands may be left out")

    def call(core: PureCore, values: Mapping[str, int]) -> None:
        with _blaming(path):
            result = function(core, **values)
        if result is not None:
            raise InputError(f"{path}: {name} must write its result to a register, not return it")

    def run(m: Machine, _operands: Mapping[str, int]) -> None:
        values = {parameter: _operands[operand] for parameter, operand in wanted.items()}
        instruction = get_isa(m.config).instructions[mnemonic]
        if not instruction.pure:
            call(Core(m), values)
            return
        decoded = Decoded(instruction, dict(_operands))
        x, w = DeclaredRegisters(m.x, "gpr", decoded), DeclaredRegisters(m.w, "wdr", decoded)
        call(PureCore(m, x, w), values)
        with _blaming(f"{path}: {name}"):
            x.check_written()
            w.check_written()

    return run


def _identifier(name: str) -> str:
    return name + "_" * keyword.iskeyword(name)


@contextmanager
def _blaming(path: str) -> Iterator[None]:
    """Turn an exception of the module into one line, with the last place in it that ran."""
    try:
        yield
    except Stop:
        raise
    except SyntaxError as error:
        raise InputError(f"{error.filename or path}:{error.lineno or 1}: {error.msg}") from error
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = ["", *(f":{frame.lineno}" for frame in frames if frame.filename == path)]
        raise InputError(f"{path}{lines[-1]}: {type(error).__name__}: {error}") from error
