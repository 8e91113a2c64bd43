"""The commands about the debugger itself."""

import sys
from collections.abc import Iterator

from otbn_isa import InputError
from otbn_pqc.debug.expressions import evaluate
from otbn_pqc.debug.table import COMMANDS, Call, command, find_command


@command("echo [TEXT]")
def echo(call: Call) -> list[str]:
    """Print a line of text."""
    return [call.argument.removesuffix("\\n")]


@command("help [COMMAND]", "h")
def help_(call: Call) -> Iterator[str]:
    """List the commands, or explain one."""
    if call.argument:
        found = find_command(call.argument.split()[0])
        yield found.usage + "".join(f"  (or {alias})" for alias in found.aliases)
        yield found.description
        return
    width = max(map(len, COMMANDS))
    for name, each in COMMANDS.items():
        yield f"{name:{width}}  {each.description.splitlines()[0]}"
    yield "\n`help COMMAND` says more. A name may be shortened, and Tab completes it."


@command("quit [STATUS]", "q", "exit")
def quit_(call: Call) -> Iterator[str]:
    """Leave. So does Ctrl-D."""
    if not call.argument:
        raise EOFError
    if (status := evaluate(call.session.simulator, call.argument)) not in range(256):
        raise InputError("an exit status lies between 0 and 255")
    sys.exit(status)
