import os
import pty
import select
import subprocess
import sys

# A new session takes the first terminal that it opens as its own, and then gets its Ctrl-C.
_MAIN = """
import os, signal
from otbn_pqc.__main__ import main
os.close(os.open(os.ttyname(0), os.O_RDWR))
signal.signal(signal.SIGINT, signal.default_int_handler)
main()
"""


def test_a_session_at_a_terminal(tmp_path):
    (tmp_path / "p.s").write_text("li x2, 0\nspinning:\naddi x2, x2, 1\njal x0, spinning\n")
    keyboard, terminal = pty.openpty()
    settings = {"XDG_STATE_HOME": str(tmp_path), "TERM": "dumb", "INPUTRC": os.devnull}
    child = subprocess.Popen(
        [sys.executable, "-c", _MAIN, "debug", tmp_path / "p.s", f"--max-cycles={1 << 62}"],
        stdin=terminal,
        stdout=terminal,
        stderr=terminal,
        env=os.environ | settings | {"PYTHONPATH": os.pathsep.join(sys.path)},
        start_new_session=True,
    )

    def press(keys, until="\n(otbn) ", patience=60):
        os.write(keyboard, keys.encode())
        screen = ""
        while not screen.endswith(until) and select.select([keyboard], [], [], patience)[0]:
            screen += os.read(keyboard, 4096).decode()
        return screen

    try:
        assert "li x2, 0" in press("")
        assert "cycle 1\r" in press("step\n")
        assert "x2 = 0x00000001" in press("\n")
        assert "Temporary breakpoint 1: spinning" in press("tbr\tspi\t\n")
        assert "Temporary breakpoint 2: spinning" in press("\x10\n")  # Ctrl-P
        assert "no command" in press("frob\n")
        assert "cycle 4\r" in press("continue\n")
        press("continue\n", patience=1)
        assert "Interrupted." in press("\x03")
        assert "= 1\r" in press("print/d x2 > 1\n")
        os.write(keyboard, b"\x04")
        assert child.wait(60) == 0
        assert "frob" in (tmp_path / "otbn-pqc/debug_history").read_text()
    finally:
        child.kill()
        os.close(keyboard)
        os.close(terminal)
