"""The commands that show, check and change registers and memory."""

import re
from collections.abc import Iterator
from functools import partial

from otbn_isa import InputError
from otbn_pqc.debug.code import disassembly
from otbn_pqc.debug.commands.stopping import chosen
from otbn_pqc.debug.expressions import evaluate
from otbn_pqc.debug.lanes import ROW_BYTES
from otbn_pqc.debug.places import Memory, data_pointer, named_place, place_at
from otbn_pqc.debug.table import Call, command

_ASSIGNMENT = re.compile(r"(?:var(?:iable)?\s+(?!=))?([^=]+)=(?!=)(.*)")


class AssertionFailedError(Exception):
    """The session's exit status will be 1."""


@command("print[/FORMAT] EXPRESSION", "p", "output")
def print_(call: Call) -> Iterator[str]:
    """Show a register, a symbol's buffer or a value.

    A format is a count, then x (hex), u (unsigned), d (signed) or t (binary), then the bits of a
    lane; each part may be left out. The lowest lane comes first, and ? was never written.
    Examples: print/d16 w3, print/8u32 buffer, print *x5, print &buffer, print x2 + 4
    """
    simulator, form = call.session.simulator, call.form
    place = named_place(simulator, call.argument)
    if isinstance(place, Memory) and form.length:
        place = Memory(place.start, form.length * form.lane_bytes).checked(simulator.program)
    if place:
        yield from place.show(simulator, form)
        return
    value = evaluate(simulator, call.argument)
    if form.bits or form.length:
        raise InputError("only a register or a buffer has lanes; `x` shows those at an address")
    styles = {None: f"{value:#x} ({value})", "x": hex(value), "t": f"{value:b}"}
    yield f"{call.argument} = {styles.get(form.style, value)}"


@command("x[/FORMAT] ADDRESS", repeats=True)
def examine(call: Call) -> Iterator[str]:
    """Show DMEM at an address, or with /i instructions. An empty line shows more.

    Without a count, it shows 32 bytes. Examples: x/16d16 x5, x/4xw buffer+32, x/5i pc
    """
    session, form = call.session, call.form
    if form.style == "i":
        start = session.lines.locate(session.simulator, f"*{call.argument.removeprefix('*')}")[0]
        stop = min(start + 4 * (form.length or 1), len(session.program.code))
        yield from disassembly(session.simulator, range(start, stop, 4))
    else:
        start = data_pointer(session.simulator, call.argument)
        rest = max(1, min(ROW_BYTES, session.program.config.dmem_size - start))
        memory = Memory(start, form.length * form.lane_bytes if form.length else rest)
        yield from memory.checked(session.program).show(session.simulator, form)
        stop = memory.stop
    call.context.repeat = f"x/{form.length or ''}{form.style or 'x'}{form.bits or ''} {stop:#x}"


@command("display[/FORMAT] EXPRESSION")
def display(call: Call) -> Iterator[str]:
    """Print it now and at every stop."""
    displays = call.context.displays
    number = max(displays, default=0) + 1
    yield from (f"{number}: {line}" for line in print_(call))
    displays[number] = partial(print_, call)


@command("undisplay [NUMBER...]")
def undisplay(call: Call) -> list[str]:
    """Stop displaying these, or all."""
    for number in chosen(call.argument, call.context.displays, "display"):
        del call.context.displays[number]
    return []


@command("set[/FORMAT] PLACE = VALUE, ...")
def set_(call: Call) -> list[str]:
    """Change a register, pc, a symbol's buffer or a word of DMEM.

    One value fills the place. Several values, or a format's bits, set lanes from the lowest on.
    Examples: set x5 = buffer, set *0x40 = -1, set/d16 w3 = 1, -2, 3
    """
    simulator, form = call.session.simulator, call.form
    if not (found := _ASSIGNMENT.fullmatch(call.argument)):
        raise InputError("write `set PLACE = VALUE`")
    if form.length:
        raise InputError(
            f"`set` takes no count; for lanes of that many bits, write /x{form.length}"
        )
    target = found[1].strip()
    place = place_at(simulator, target)
    values = [evaluate(simulator, text) for text in found[2].strip(" \t{}").split(",")]
    size = form.lane_bytes if form.bits or len(values) > 1 else place.size
    data = b"".join(_encode(value, size) for value in values)
    if isinstance(place, Memory) and target not in simulator.program.symbols and "@" not in target:
        place = Memory(place.start, len(data)).checked(simulator.program)  # An address has no end.
    if len(data) > place.size:
        raise InputError(f"{target} holds {place.size} bytes, not {len(data)}")
    place.write(simulator, data)
    return []


@command("assert CONDITION")
def assert_(call: Call) -> list[str]:
    """Complain unless it holds; a script then ends with status 1.

    Example: assert x2 == 3 && *result != 0
    """
    if not evaluate(call.session.simulator, call.argument):
        raise AssertionFailedError(f"assertion failed: {call.argument}")
    return []


def _encode(value: int, size: int) -> bytes:
    try:
        return value.to_bytes(size, "little", signed=value < 0)
    except OverflowError:
        raise InputError(f"{value:#x} does not fit in {8 * size} bits") from None
