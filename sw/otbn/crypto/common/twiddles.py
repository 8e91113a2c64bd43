"""Works out vectors of twiddle factors from where the bits of a coefficient's index lie."""

from collections.abc import Iterable
from dataclasses import dataclass

Vector = list[int]


def indices(vector_bits: str, lane_bits: str, fixed: int = 0) -> list[Vector]:
    """A coefficient's index for each vector and lane; "76" stands for bits c7 and c6."""

    def placed(bits: str) -> list[int]:
        places = list(enumerate(reversed(bits)))
        return [sum((n >> at & 1) << int(bit) for at, bit in places) for n in range(1 << len(bits))]

    return [[fixed | vector | lane for lane in placed(lane_bits)] for vector in placed(vector_bits)]


def print_table(name: str, vectors: Iterable[Vector], lane_bits: int) -> None:
    """As assembly, in a section of its own."""
    print(f".section .data.{name}\n.balign 32\n.globl {name}\n.hidden {name}\n{name}:")
    for vector in vectors:
        print(f"  .{lane_bits // 8}byte", ", ".join(map(str, vector)))


@dataclass(frozen=True)
class Ring:
    q: int
    zeta: int
    layers: int
    lane_bits: int

    def power(self, number: int) -> int:
        """zeta to the power of the bit-reversed number."""
        return pow(self.zeta, int(f"{number:0{self.layers}b}"[::-1], 2), self.q)

    def twiddles(self, on_bit: int, vectors: list[Vector]) -> list[Vector]:
        """The factors of the layer whose butterflies pair indices that differ in one bit."""
        return [[self.power(256 + index >> on_bit + 1) for index in row] for row in vectors]

    def inverses(self, vectors: Iterable[Vector]) -> list[Vector]:
        return [[pow(value, -1, self.q) for value in row] for row in vectors]

    def scaled(self, inverse: Vector) -> Vector:
        """For `backward_and_scale`: makes good the factors of 2 and one Montgomery product."""
        scale = 1 << self.lane_bits - self.layers
        return [scale, scale * inverse[0], *[0] * (len(inverse) - 2)]

    def print_table(self, name: str, vectors: Iterable[Vector]) -> None:
        """As assembly, in Montgomery form."""
        rows = ([(value << self.lane_bits) % self.q for value in row] for row in vectors)
        print_table(name, rows, self.lane_bits)
