"""The pinned OpenSSL, with a directory for its files."""

import subprocess
import sys
import tempfile
from pathlib import Path


class OpenSsl:
    def __init__(self) -> None:
        self._directory = tempfile.TemporaryDirectory()

    def __call__(self, arguments: str) -> None:
        print(f"$ openssl {arguments}")
        program = Path(sys.prefix, "bin", "openssl")
        subprocess.run([program, *arguments.split()], cwd=self._directory.name, check=True)

    def file(self, name: str) -> Path:
        return Path(self._directory.name, name)
