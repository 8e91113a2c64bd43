"""Checks a program on test cases, and says what came of it."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from otbn_isa.declassify import Declassification
from otbnsim.cases.case import Case, State, returned
from otbnsim.consttime.checker import Checker, Leak
from otbnsim.consttime.shadow import Use
from otbnsim.errors import SimulationError
from otbnsim.labels import label_and_offset
from otbnsim.program import Program

MAX_CYCLES = 20_000_000  # Far fewer than the simulator's, as the check runs in Python.


@dataclass
class Report:
    program: Program
    runs: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)
    leaks: dict[tuple[int, Use], Leak] = field(default_factory=dict)
    released: Counter[Declassification] = field(default_factory=Counter)

    @property
    def passed(self) -> bool:
        return not self.leaks and not self.failures

    def __str__(self) -> str:
        leaks = map(self._describe, self.leaks.values())
        return "\n".join([*self.runs, *self._releases(), *leaks, *self.failures, self._verdict()])

    def _releases(self) -> Iterator[str]:
        by_line = Counter[str]()
        for each, count in self.released.items():
            by_line[f"{each.file}:{each.line}: declassified {each.name}: {each.reason}"] += count
        return (f"{line} ({_counted(count, 'time')})" for line, count in by_line.items())

    def _describe(self, leak: Leak) -> str:
        line, label = self._place(leak.pc)
        text = f"{line}: leak: the {leak.use.value} at {label} depends on {', '.join(leak.sources)}"
        if leak.writer is None:
            return text
        line, label = self._place(leak.writer)
        mnemonic = self.program.operations[leak.writer // 4].mnemonic
        return f"{text}\n  {line}: last carried by the {mnemonic} at {label}"

    def _place(self, pc: int) -> tuple[str, str]:
        name = label_and_offset(self.program, pc) or f"PC {pc:#x}"
        return self.program.source_line(pc) or f"PC {pc:#x}", name

    def _verdict(self) -> str:
        if self.passed:
            return f"No leak in {_counted(len(self.runs), 'run')}."
        leaks, failures = _counted(len(self.leaks), "leak"), len(self.failures)
        return f"Failed: {leaks}, {_counted(failures, 'run')} not as expected."


def check(
    program: Program,
    cases: Mapping[str, Case],
    secrets: Sequence[str] = (),
    *,
    subroutine: str | None = None,
    common: State | None = None,
    max_cycles: int = MAX_CYCLES,
) -> Report:
    """Run each case, with the `common` inputs on top of its own.

    If no secret is named, all is secret but the registers in `common`.
    """
    common, report = common or State(), Report(program)
    for name, case in (cases or {"run": Case()}).items():
        inputs = State(case.inputs.registers | common.registers, case.inputs.dmem | common.dmem)
        case = replace(case, inputs=inputs, entrypoint=subroutine or case.entrypoint)
        checker = Checker(program)
        case.start(checker)
        for secret in secrets:
            checker.make_secret(secret)
        if not secrets:
            checker.make_all_secret(common.registers)
        if problems := _run(checker, case, max_cycles):
            report.failures.append(f"{name}: " + "\n".join(problems))
        report.runs.append(f"{name}: {checker.cycles:,} cycles")
        for leak in checker.leaks:
            report.leaks.setdefault((leak.pc, leak.use), leak)
        report.released += checker.released
    return report


def _run(checker: Checker, case: Case, max_cycles: int) -> list[str]:
    try:
        result = checker.run(max_cycles)
    except SimulationError as error:  # A leak may be the cause, so the report goes on.
        return [str(error)]
    if result.fault and not (case.entrypoint and returned(checker, result)):
        return [f"the program stopped with {result.fault}"]
    return case.compare(checker, result)


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
