"""An app, loaded from its ELF file."""

from bisect import bisect_right
from collections.abc import Mapping
from functools import cached_property
from typing import Literal, NamedTuple

from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile
from elftools.elf.sections import SymbolTableSection

from otbn_isa import InputError
from otbn_isa.built_for import file_config, recorded_config, refuse_mismatch
from otbn_isa.config import Config, all_configs, get_config, with_timing
from otbn_isa.declassify import Declassification, read_declassifications
from otbn_isa.elf import parse_elf, read_elf
from otbn_isa.files import StrPath
from otbn_isa.groups import UNGROUPED, read_stretches
from otbnsim.image import Image
from otbnsim.source_lines import source_lines


class Symbol(NamedTuple):
    address: int
    size: int  # 0 unless the source gives a `.size`.


class Program(Image):
    """Load it once and run it many times: it holds no state of a run."""

    def __init__(
        self, path: StrPath, config: str | None = None, *, timing: Mapping[str, int] | None = None
    ) -> None:
        self.symbols: dict[str, Symbol] = {}
        self.entry_points: set[int] = set()  # Of the labels that are global, or typed as functions.
        self._path = path
        self._file = read_elf(path)
        self._memories: dict[str, str] = {}  # Of each symbol that is not a plain constant.
        self._labels: list[tuple[int, str]] = []
        with parse_elf(self._file, path) as elf:
            if elf["e_type"] != "ET_EXEC":
                raise InputError(f"{path}: an object file, which must be linked before it runs")
            machine = get_config(config) if config else file_config(elf, path)
            machine = with_timing(machine, timing or {})
            refuse_mismatch(elf, path, machine)
            super().__init__(machine, *self._read_memories(elf, machine))
            self._read_symbols(elf)

    def symbol(self, name: str, memory: Literal["IMEM", "DMEM"] | None = None) -> Symbol:
        """Both memories start at address 0; with `memory`, a symbol in the other is refused."""
        if name not in self.symbols:
            raise InputError(f"the program has no symbol {name!r}; .globl keeps one that is unused")
        if memory and self._memories.get(name, memory) != memory:
            raise InputError(f"{name!r} is in {self._memories[name]}, not in {memory}")
        return self.symbols[name]

    def memory(self, name: str) -> str | None:
        """IMEM or DMEM; None for a constant, or a name that is no symbol."""
        return self._memories.get(name)

    def label_before(self, pc: int) -> tuple[str, int] | None:
        """The last label at or before `pc`, and the distance from it."""
        index = bisect_right(self._labels, pc, key=lambda label: label[0])
        if not index or pc >= len(self.code):
            return None
        address, name = self._labels[index - 1]
        return name, pc - address

    def source_line(self, pc: int) -> str | None:
        """The `file:line` that the instruction at `pc` came from."""
        lines, word = self._source_lines, pc // 4
        if pc not in lines and pc - 4 in lines:  # GNU as gives both words of li or la one row.
            pair = [each.mnemonic for each in self.operations[word - 1 : word + 1]]
            return lines[pc - 4] if pair == ["lui", "addi"] else None
        return lines.get(pc)

    def group(self, pc: int) -> str:
        """The `.group` of the instruction at `pc`."""
        return self._groups.get(pc, UNGROUPED)

    @cached_property
    def declassifications(self) -> list[Declassification]:
        with parse_elf(self._file, self._path) as elf:
            return read_declassifications(elf)

    def _read_memories(self, elf: ELFFile, config: Config) -> tuple[bytes, bytes]:
        code, data = bytearray(), bytearray()
        windows = (
            (config.imem_window, config.imem_size, code, "IMEM"),
            (config.dmem_window, config.scratchpad_start, data, "host-visible DMEM"),
        )
        for segment in elf.iter_segments("PT_LOAD"):
            address, size = segment["p_paddr"], segment["p_filesz"]
            if not size:
                continue
            window = next((w for w in windows if 0 <= address - w[0] < w[1]), None)
            executable = bool(segment["p_flags"] & 1)
            if window is None or (window[2] is data and executable):
                fitting = [c for c in all_configs().values() if c.imem_window == address]
                built = recorded_config(elf, self._path)
                others = [c.name for c in ([built] if built in fitting else fitting) if c]
                hint = f"; it needs --config {' or '.join(others)}" if executable and others else ""
                raise InputError(
                    f"{self._path}: not linked for the memories of {config.name}{hint}"
                )
            start, capacity, memory, name = window
            end = address - start + size
            if end > capacity:
                raise InputError(
                    f"{self._path}: the program is too big: it needs {end:,} bytes of {name}, "
                    f"but {config.name} has {capacity:,}"
                )
            contents = segment.data()
            if len(contents) != size:
                raise InputError(f"{self._path}: damaged or truncated ELF file")
            memory += bytes(max(0, end + -end % 4 - len(memory)))
            memory[end - size : end] = contents
        if not code:
            raise InputError(f"{self._path}: the program has no code")
        return bytes(code), bytes(data)

    def _read_symbols(self, elf: ELFFile) -> None:
        table = elf.get_section_by_name(".symtab")
        if not isinstance(table, SymbolTableSection):
            return
        flags = (section["sh_flags"] for section in elf.iter_sections())
        code = {index for index, bits in enumerate(flags) if bits & SH_FLAGS.SHF_EXECINSTR}
        # Locals come first in the table, so a global wins both its name and its address.
        labels: dict[int, str] = {}
        for entry in table.iter_symbols():
            name = entry.name
            if name and not name.startswith("$") and entry["st_info"]["type"] != "STT_FILE":
                self.symbols[name] = Symbol(entry["st_value"], entry["st_size"])
                if isinstance(section := entry["st_shndx"], int):
                    self._memories[name] = "IMEM" if section in code else "DMEM"
                else:
                    self._memories.pop(name, None)
                if section in code and not name.startswith(("_imem_", ".L")):
                    labels[entry["st_value"]] = name
                    info = entry["st_info"]
                    if info["bind"] != "STB_LOCAL" or info["type"] == "STT_FUNC":
                        self.entry_points.add(entry["st_value"])
        self._labels = sorted(labels.items())

    @cached_property
    def _groups(self) -> dict[int, str]:
        with parse_elf(self._file, self._path) as elf:
            return {
                pc: group
                for start, size, group in read_stretches(elf)
                for pc in range(start, min(start + size, len(self.code)), 4)
            }

    @cached_property
    def _source_lines(self) -> dict[int, str]:
        try:
            with parse_elf(self._file, self._path) as elf:
                return source_lines(elf, len(self.code))
        except Exception:  # noqa: BLE001 - However they are damaged, they must not hide a fault.
            return {}
