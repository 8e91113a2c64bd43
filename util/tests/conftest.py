import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from otbn_pqc.__main__ import main


class Outcome(NamedTuple):
    status: int
    stdout: str
    stderr: str

    def refusal(self):
        """The one line that bad usage or input must get."""
        assert (self.status, self.stdout) == (2, "")
        (line,) = self.stderr.splitlines()
        return line


@pytest.fixture
def command(monkeypatch, capsys, tmp_path):
    """Calls the otbn command in this process, in an empty directory."""
    monkeypatch.chdir(tmp_path)

    def call(*arguments):
        monkeypatch.setattr(sys, "argv", ["otbn", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        return Outcome(stop.value.code or 0, *capsys.readouterr())

    return call


@pytest.fixture
def openssl(monkeypatch, tmp_path):
    """Calls the pinned OpenSSL in the same directory, and gives its output."""
    monkeypatch.chdir(tmp_path)
    program = Path(sys.prefix, "bin", "openssl")
    return lambda words, *more: subprocess.check_output([program, *words.split(), *more])
