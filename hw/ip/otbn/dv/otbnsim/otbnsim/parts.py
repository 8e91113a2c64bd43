"""Divides a program by label and group once, so that each of many runs is cheap to profile."""

from itertools import accumulate, groupby

from otbnsim.program import Program
from otbnsim.statistics import Statistics

TOP_LEVEL = "main"  # What profiles call the code before the first label.


class Parts:
    """A part is the code of one label in one group. It may lie in several stretches."""

    def __init__(self, program: Program) -> None:
        numbers: dict[tuple[str, str], int] = {}
        self._by_word = []
        for pc in range(0, len(program.code), 4):
            label, _ = program.label_before(pc) or ("", pc)
            self._by_word.append(numbers.setdefault((label, program.group(pc)), len(numbers)))
        self.names = list(numbers)
        # Of each stretch: its part, and the word after its last.
        self.owners = [part for part, _ in groupby(self._by_word)]
        self.ends = list(accumulate(len(list(words)) for _, words in groupby(self._by_word)))

    def tally(self, statistics: Statistics) -> list[int]:
        counts = [0] * 2 * len(self.names)
        for pc, cost in statistics.by_address.items():
            part = self._by_word[pc // 4]
            counts[2 * part] += cost.instructions
            counts[2 * part + 1] += cost.stalls
        return counts
