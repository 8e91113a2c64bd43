import io
import struct
from pathlib import Path
from typing import NamedTuple

import pytest
from elftools.elf.elffile import ELFFile

from otbn_isa import assemble, link


class App(NamedTuple):
    elf: ELFFile
    warnings: list[str]

    def section(self, name):
        return self.elf.get_section_by_name(name).data()

    @property
    def words(self):
        return [word for (word,) in struct.iter_unpack("<I", self.section(".text"))]

    @property
    def symbols(self):
        table = self.elf.get_section_by_name(".symtab")
        return {symbol.name: symbol["st_value"] for symbol in table.iter_symbols()}


@pytest.fixture(autouse=True)
def _in_empty_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def build():
    """Assembles each text, as a.s, b.s and so on, and links them. ` | ` stands for a new line."""

    def build(*texts, config="ext", gc_sections=False, script=None, **options):
        objects, warnings = [], []
        for stem, text in zip("abcd", texts, strict=False):
            content = text if isinstance(text, bytes) else text.replace(" | ", "\n").encode()
            Path(f"{stem}.s").write_bytes(content)
            warnings += assemble([f"{stem}.s"], f"{stem}.o", config, **options)
            objects.append(f"{stem}.o")
        link(objects, "app.elf", config, gc_sections=gc_sections, script=script)
        return App(ELFFile(io.BytesIO(Path("app.elf").read_bytes())), warnings)

    return build
