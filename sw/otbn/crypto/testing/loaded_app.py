"""An app as firmware uses it: loaded once and run many times, with DMEM kept in between."""

from random import Random

from otbnsim import Environment, Program, Result, Simulator

TRUE, FALSE = (word.to_bytes(4, "little") for word in (0x739, 0x1D4))
RUN, RANDOM, ERASE = (word.to_bytes(4, "little") for word in (0x5A3, 0x2DD, 0x66E))


class LoadedApp:
    """Whatever loading does not write holds junk, as do the registers when a run starts."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self._junk = Random(0)
        image = Simulator(program).read(0, self._address("_dmem_data_end"))
        self.dmem = image + self._junk.randbytes(program.config.dmem_size - len(image))
        self._as_loaded = self.dmem

    def run(self, environment: Environment | None = None, **inputs: bytes) -> Result:
        simulator = Simulator(self.program, environment=environment)
        for number in range(32):
            simulator.set_register(f"w{number}", self._junk.getrandbits(256))
            simulator.set_register(f"x{max(2, number)}", self._junk.getrandbits(32))
        simulator.write(0, self.dmem)
        for symbol, data in inputs.items():
            simulator.write(symbol, data)
        result = simulator.run()
        self.dmem = simulator.read(0, len(self.dmem))
        return result

    def __getitem__(self, symbol: str) -> bytes:
        address, size = self.program.symbol(symbol)
        return self.dmem[address : address + size]

    def erased(self, **but_for: bytes) -> bytes:
        """All of DMEM as it was loaded, with zeros in the app's buffers."""
        dmem = bytearray(self._as_loaded)
        for section in ("bss", "scratchpad"):
            start, end = (self._address(f"_dmem_{section}_{edge}") for edge in ("start", "end"))
            dmem[start:end] = bytes(end - start)
        for symbol, data in but_for.items():
            start = self._address(symbol)
            dmem[start : start + len(data)] = data
        return bytes(dmem)

    def _address(self, symbol: str) -> int:
        return self.program.symbol(symbol).address
