"""The prompt, with history and completion."""

import os
import readline
from contextlib import suppress
from pathlib import Path

import click

from otbn_isa import InputError
from otbn_pqc.debug.commands.looking import TOPICS
from otbn_pqc.debug.expressions import REGISTERS
from otbn_pqc.debug.session import Session
from otbn_pqc.debug.shell import Shell
from otbn_pqc.debug.table import COMMANDS, find_command

_PROMPT = "(otbn) "
_HISTORY_LINES = 1000


def converse(shell: Shell) -> None:
    """Until `quit` or Ctrl-D."""
    state = os.environ.get("XDG_STATE_HOME") or os.path.expanduser("~/.local/state")
    history = Path(state, "otbn-pqc", "debug_history")
    with suppress(OSError):
        readline.read_history_file(history)
    readline.set_history_length(_HISTORY_LINES)
    _bind_tab(shell.context.session)
    try:
        with suppress(EOFError):
            while True:
                with suppress(KeyboardInterrupt):
                    shell.execute(_read_line().strip() or shell.context.repeat)
    finally:
        with suppress(OSError):
            history.parent.mkdir(parents=True, exist_ok=True)
            readline.write_history_file(history)


def completions(session: Session, before: str, word: str) -> list[str]:
    """What `word` may become, after the text `before`."""
    name = "help"
    if words := before.replace("/", " ").split():
        try:
            name = find_command(words[0]).usage.split()[0]
        except InputError:
            return []
    if name == "help":
        names = list(COMMANDS)
    elif name == "info" and len(words) == 1:
        names = list(TOPICS)
    elif "LOCATION" in COMMANDS.get(name, COMMANDS["help"]).usage and "if" not in words:
        program = session.program
        names = [symbol for symbol in program.symbols if program.memory(symbol) == "IMEM"]
        names += [f"{os.path.basename(file)}:" for file in session.lines.starts]
    else:
        names = [*session.program.symbols, *REGISTERS]
    return sorted({each for each in names if each.startswith(word)})


def _read_line() -> str:
    try:
        return input(_PROMPT)
    except (KeyboardInterrupt, EOFError):
        click.echo()
        raise
    except UnicodeError:
        click.echo("that line is not text in this terminal's encoding", err=True)
        return "#"


def _bind_tab(session: Session) -> None:
    matches: list[str] = []

    def complete(word: str, index: int) -> str | None:
        if not index:
            before = readline.get_line_buffer()[: readline.get_begidx()]
            matches[:] = completions(session, before, word)
        if index == len(matches):
            return None
        return matches[index] + ("" if matches[index].endswith(":") else " ")

    readline.set_completer(complete)
    readline.set_completer_delims(" \t$*&+=,()[]@<>|")
    is_libedit = "libedit" in (readline.__doc__ or "")
    readline.parse_and_bind("bind ^I rl_complete" if is_libedit else "tab: complete")
