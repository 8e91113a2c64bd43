"""The commands that show code, stacks and the session itself."""

from collections.abc import Iterable, Iterator
from itertools import takewhile

from otbn_isa import InputError
from otbn_pqc.debug import code
from otbn_pqc.debug.commands.stopping import describe
from otbn_pqc.debug.expressions import REGISTERS, evaluate, read_register, register_named
from otbn_pqc.debug.lanes import Format
from otbn_pqc.debug.places import Register
from otbn_pqc.debug.table import Action, Call, command, expand

_LISTED_LINES = 10


@command("backtrace", "bt", "where")
def backtrace(call: Call) -> Iterator[str]:
    """Show the calls and then the loops under way, innermost first."""
    yield from code.backtrace(call.session.simulator)
    yield from code.loops(call.session.simulator)


@command("frame", "f")
def frame(call: Call) -> Iterator[str]:
    """Show where the run is."""
    return code.position(call.session.simulator, call.session.sources)


@command("list [LOCATION[, LAST]]", "l", repeats=True)
def list_(call: Call) -> Iterator[str]:
    """Show the source around a location, or up to a last line. An empty line shows more."""
    simulator, lines = call.session.simulator, call.session.lines
    location, comma, last = map(str.strip, call.argument.partition(","))
    line = lines.named_line(location, simulator.pc) or lines.line_at(
        lines.locate(simulator, location)[0] if location else simulator.pc
    )
    if not line:
        raise InputError("this code has no source lines; try `disassemble`")
    if not (text := call.session.sources.lines(line.file)):
        raise InputError(f"cannot find {line.file}; give --source-dir, or try `disassemble`")
    if line.number > len(text):
        raise InputError(f"{line.file} has only {len(text)} lines")
    if last and not (last.isdecimal() and len(last) < 10 and int(last) >= line.number):
        raise InputError(f"the last line must be a number from {line.number} on")
    first = max(1, line.number - (0 if comma else _LISTED_LINES // 2))
    stop = int(last) + 1 if last else first + _LISTED_LINES
    here = lines.line_at(simulator.pc)
    for number, written in enumerate(text[first - 1 : stop - 1], first):
        yield f"{'=>' if (line.file, number) == here else '':2} {number:<4} {written}".rstrip()
    call.context.repeat = f"list {line.file}:{stop},"


@command("disassemble [LOCATION[, END]]", "disas")
def disassemble(call: Call) -> Iterator[str]:
    """Show the instructions between the labels around a location, or up to an end."""
    simulator, program = call.session.simulator, call.session.program
    location, _, end = map(str.strip, call.argument.partition(","))
    last_word = len(program.code) - 4
    locate = call.session.lines.locate
    pc = locate(simulator, location)[0] if location else min(simulator.pc, last_word)
    if end:
        stop = evaluate(simulator, end[1:]) + pc if end[0] == "+" else locate(simulator, end)[0]
        return code.disassembly(simulator, range(pc, min(stop, last_word + 4), 4))

    def label_start(address: int) -> int:
        label = program.label_before(address)
        return address - label[1] if label else 0

    start = label_start(pc)
    addresses = takewhile(lambda each: label_start(each) == start, range(start, last_word + 4, 4))
    return code.disassembly(simulator, addresses)


def _registers(call: Call) -> Iterator[str]:
    simulator = call.session.simulator
    words = call.argument.replace(",", " ").split()
    for word in words:
        if not (name := register_named(simulator.program, f"${word.removeprefix('$')}")):
            raise InputError(f"there is no register {word!r}")
        yield from Register(name).show(simulator, Format())
    if not words:
        for name in REGISTERS:
            if read_register(simulator, name) or name in ("fg0", "fg1", "pc"):
                yield from Register(name).show(simulator, Format())
        yield "The others are zero."


def _points(call: Call) -> list[str]:
    return [
        f"{describe(call, point)}, hits: {point.hits}{'' if point.enabled else ', disabled'}"
        for point in call.session.points.values()
    ]


def _symbols(call: Call) -> Iterator[str]:
    program = call.session.program
    for name, (address, size) in sorted(program.symbols.items()):
        if call.argument in name and (memory := program.memory(name)):
            yield f"{memory} {address:#06x} {name}{f', {size} bytes' * bool(size)}"


TOPICS: dict[str, Action] = {
    "all-registers": lambda call: _registers(call._replace(argument=" ".join(REGISTERS))),
    "breakpoints": _points,
    "flags": lambda call: _registers(call._replace(argument="fg0 fg1")),
    "loops": lambda call: code.loops(call.session.simulator),
    "registers": _registers,
    "sources": lambda call: sorted(call.session.lines.starts),
    "stack": lambda call: code.backtrace(call.session.simulator),
    "symbols": _symbols,
    "warnings": lambda call: call.session.simulator.warnings,
    "watchpoints": _points,
}


@command("info TOPIC", "i")
def info(call: Call) -> Iterable[str]:
    """Show registers, flags, breakpoints, loops, symbols and more.

    The topics: registers [NAME...], all-registers, flags, breakpoints, watchpoints, stack, loops,
    symbols [PART OF A NAME], sources, warnings
    """
    word, _, rest = call.argument.partition(" ")
    topic = TOPICS[expand(word, TOPICS, "topic", "help info")]
    return list(topic(call._replace(argument=rest.strip()))) or ["None."]
