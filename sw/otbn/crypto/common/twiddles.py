"""Works out vectors of twiddle factors from where the bits of a coefficient's index lie."""

from collections.abc import Iterable
from dataclasses import dataclass

Vector = list[int]

# For the layer on each bit: the bits that choose its vector of factors, and those of the lane.
Layers = dict[int, tuple[str, str]]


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

    def gammas(self, vectors: list[Vector]) -> list[Vector]:
        """The factors of ML-KEM's base multiplication."""
        return [[self.power(i // 2) ** 2 * self.zeta % self.q for i in row] for row in vectors]

    def inverses(self, vectors: Iterable[Vector]) -> list[Vector]:
        return [[pow(value, -1, self.q) for value in row] for row in vectors]

    def fractions(self, vectors: Iterable[Vector], bits: int, excess: int = 0) -> list[Vector]:
        """For Plantard's multiplication: 2^bits value / q, rounded up, plus `excess`."""
        return [[excess - (-(z % self.q << bits) // self.q) for z in row] for row in vectors]

    def by_halves(
        self, last: Layers, scaling: Layers, scale: int
    ) -> tuple[list[Vector], list[Vector]]:
        """The forward and backward tables of simd.inc, given the layers from c3 down."""
        layers: Layers = {6: ("", "543"), 5: ("", "643"), 4: ("", "653")} | last
        first = self.twiddles(7, indices("", "543"))
        forward, backward = [*first], []
        for half in (0, 128):
            rows = {bit: self.twiddles(bit, indices(*order, half)) for bit, order in layers.items()}
            forward += [row for layer in rows.values() for row in layer]
            backward += self._scaling(scaling, half, scale)
            for bit in sorted(layers.keys() - scaling.keys()):
                backward += self.inverses(rows[bit])
        return forward, backward + self.inverses(first)

    def _scaling(self, layers: Layers, half: int, scale: int) -> list[Vector]:
        """Folds `scale` into the first inverse factor that a coefficient meets; then it alone."""
        rows, undone = [], 0
        for bit, order in layers.items():
            places = indices(*order, fixed=half)
            for place, row in zip(places, self.inverses(self.twiddles(bit, places)), strict=True):
                rows.append(row if place[0] & undone else [scale * each for each in row])
            undone |= 1 << bit
        return [*rows, [scale] * len(rows[0])]

    def scaled(self, inverse: Vector) -> Vector:
        """For `backward_and_scale`: makes good the factors of 2 and one Montgomery product."""
        scale = 1 << self.lane_bits - self.layers
        return [scale, scale * inverse[0], *[0] * (len(inverse) - 2)]

    def print_table(self, name: str, vectors: Iterable[Vector]) -> None:
        """As assembly, in Montgomery form."""
        rows = ([(value << self.lane_bits) % self.q for value in row] for row in vectors)
        print_table(name, rows, self.lane_bits)

    def print_fractions(self, name: str, vectors: Iterable[Vector], excess: int = 0) -> None:
        """As assembly, in lanes of 32 bits."""
        print_table(name, self.fractions(vectors, 32, excess), 32)
