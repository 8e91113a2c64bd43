"""The engine whose machine is the RTL."""

import weakref
from collections import defaultdict

from otbn_isa import InputError
from otbn_isa.files import StrPath
from otbnsim.environment import Environment, key_quarters, rnd_errors
from otbnsim.errors import DeadlockError
from otbnsim.image import Image
from otbnsim.rtl.interface import Host
from otbnsim.rtl.models import get_model, new_host

_SLICE_CYCLES = 1 << 12  # Python handles Ctrl-C, and writes out waves, between slices.

# By configuration. A chip that has run before needs no reset, and may hold the program already.
_IDLE_HOSTS = defaultdict[str, list[Host]](list)


class RtlEngine:
    """`keeps_junk` starts the registers as the wipe left them. `uses_windows` is as for a Host."""

    def __init__(
        self,
        image: Image,
        environment: Environment,
        *,
        waves: StrPath | None = None,
        keeps_junk: bool = False,
        uses_windows: bool = True,
    ) -> None:
        self._image, self._waves = image, waves
        self._model = get_model(image.config, waves=waves is not None)
        self._host = self._borrow_host() if waves is None else new_host(self._model, image.config)
        self._host.uses_windows = uses_windows
        self._host.recover()
        self._host.load_code(image.code)
        self._host.write_dmem(0, image.data)
        self._run = self._model.Run(
            self._host,
            key_quarters(environment),
            rnd_errors(environment),
            environment.software_errors_fatal,
            keeps_junk,
        )
        if waves is not None:
            self._host.start_waves()
            self._save_waves("wb")

    def run(self, until: int) -> None:
        run = self._run
        while run.report is None and (cycles := run.cycles) < until:
            try:
                run.advance(min(until, cycles + _SLICE_CYCLES))
            except self._model.DeadlockError as reason:
                raise DeadlockError(*reason.args) from None
            finally:
                self._save_waves("ab")

    @property
    def pc(self) -> int:
        return self._run.pc

    @pc.setter
    def pc(self, _: int) -> None:
        raise InputError("the rtl backend cannot jump")

    @property
    def cycles(self) -> int:
        return self._run.cycles

    @property
    def instructions(self) -> int:
        report = self._run.report
        return report.instructions if report and not report.fatal else sum(self._run.executions)

    @property
    def done(self) -> bool:
        return self._run.report is not None

    @property
    def err_bits(self) -> int:
        return self._run.report.err_bits if self._run.report else 0

    def register(self, name: str) -> int:
        return self._run.register(name)

    def set_register(self, name: str, value: int) -> None:
        self._run.set_register(name, value)

    def call_stack(self) -> list[int]:
        return self._run.call_stack()

    def loop_stack(self) -> list[tuple[int, int, int]]:
        return self._run.loop_stack()

    def set_remaining(self, _: int) -> None:
        raise InputError("the rtl backend cannot skip iterations for a _loop_warp symbol")

    def snapshot(self) -> bytes:
        return self._run.snapshot()

    def read_dmem(self, address: int, size: int) -> bytes:
        return self._host.read_dmem(address, size)

    def write_dmem(self, address: int, data: bytes) -> None:
        self._host.write_dmem(address, data)

    def written_words(self, first: int, count: int) -> bytes:
        return self._host.written_words(first, count)

    def executions(self) -> list[int]:
        return self._run.executions[: len(self._image.operations)]

    def waits(self) -> list[int]:
        words = zip(self._image.operations, self._run.executions, self._run.spent, strict=False)
        return [spent - count * operation.cycles for operation, count, spent in words]

    def first_executions(self) -> dict[int, int]:
        return {}  # The hardware keeps no such record.

    def first_indirect_uses(self) -> dict[tuple[int, bool], tuple[int, int]]:
        return {}

    def _borrow_host(self) -> Host:
        idle = _IDLE_HOSTS[self._image.config.name]
        try:
            host = idle.pop()
        except IndexError:
            host = new_host(self._model, self._image.config)
        weakref.finalize(self, idle.append, host)
        return host

    def _save_waves(self, mode: str) -> None:
        if self._waves is None:
            return
        try:
            with open(self._waves, mode) as file:
                file.write(self._host.take_waves())
        except OSError as error:
            raise InputError(f"cannot write {self._waves}: {error.strerror}") from error
