"""The commands that execute instructions."""

import signal
from collections.abc import Callable, Iterator
from functools import partial

from otbn_isa import InputError
from otbn_pqc.debug.code import position
from otbn_pqc.debug.expressions import evaluate
from otbn_pqc.debug.session import Reasons
from otbn_pqc.debug.table import Call, command


@command("run", "r")
def run(call: Call) -> Iterator[str]:
    """Run from the beginning.

    What `set` changed before the first instruction is kept.
    """
    session = call.session
    if session.simulator.cycles:
        session.restart()
    return _go(call, lambda: session.breakpoints_here() or session.run())


@command("start", "starti", "restart")
def start(call: Call) -> Iterator[str]:
    """Begin again, and stop before the first instruction."""
    call.session.restart()
    return _go(call, list)


@command("continue [N]", "c", repeats=True)
def continue_(call: Call) -> Iterator[str]:
    """Run to the next stop, or to the Nth."""
    return _go(call, call.session.run, _count(call), through_stops=True)


@command("step [N]", "s", repeats=True)
def step(call: Call) -> Iterator[str]:
    """Execute a source line, or N. A single step shows what it wrote."""
    return _step(call, over_calls=False, whole_line=True)


@command("next [N]", "n", repeats=True)
def next_(call: Call) -> Iterator[str]:
    """Step, and take a call as one line."""
    return _step(call, over_calls=True, whole_line=True)


@command("stepi [N]", "si", repeats=True)
def stepi(call: Call) -> Iterator[str]:
    """Execute an instruction, or N."""
    return _step(call, over_calls=False, whole_line=False)


@command("nexti [N]", "ni", repeats=True)
def nexti(call: Call) -> Iterator[str]:
    """Execute an instruction or a whole call, or N."""
    return _step(call, over_calls=True, whole_line=False)


@command("finish", repeats=True)
def finish(call: Call) -> Iterator[str]:
    """Run until the innermost call returns."""
    return _go(call, call.session.finish)


@command("until [LOCATION]", "u", "advance", repeats=True)
def until(call: Call) -> Iterator[str]:
    """Run to a location, or until the innermost loop ends."""
    session = call.session
    if not call.argument:
        return _go(call, session.leave_loop)
    return _go(call, partial(session.run, session.lines.locate(session.simulator, call.argument)))


def _count(call: Call) -> int:
    if (count := evaluate(call.session.simulator, call.argument or "1")) < 1:
        raise InputError(f"the count must be at least 1, not {count}")
    return count


def _step(call: Call, *, over_calls: bool, whole_line: bool) -> Iterator[str]:
    move = partial(call.session.step, over_calls=over_calls, whole_line=whole_line)
    return _go(call, move, _count(call))


def _go(
    call: Call, move: Callable[[], Reasons], times: int = 1, *, through_stops: bool = False
) -> Iterator[str]:
    """Move, then say why and where the run stopped. Ctrl-C takes effect only after that."""
    session = call.session
    session.interrupted = False
    handler = signal.signal(signal.SIGINT, lambda *_: setattr(session, "interrupted", True))
    try:
        for _ in range(times):
            session.changes.clear()
            reasons = move()
            if session.interrupted or session.simulator.done or (reasons and not through_stops):
                break
    finally:
        signal.signal(signal.SIGINT, handler)
    if times == 1:
        yield from {change.name: f"  {change}" for change in session.changes}.values()
    yield from reasons
    if not session.simulator.done or session.fault:
        yield from position(session.simulator, session.sources)
        for number, display in call.context.displays.items():
            try:
                yield from (f"{number}: {line}" for line in display())
            except InputError as error:
                yield f"{number}: {error}"
    if session.interrupted:
        raise KeyboardInterrupt
