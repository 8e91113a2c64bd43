"""The tests of a kernel set that common/transforms.inc describes, run through its benchmark app."""

import random
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import pytest

from otbnsim import Simulator
from sw.otbn.crypto.testing.harness import pack, unpack

NATURAL = "76543210"


class Kernel(NamedTuple):
    """What a kernel's header promises, and its cycles as `otbn bench --kernels` counts them."""

    inputs: list[range]
    output: range
    cycles: int


def within(bound: int) -> range:
    return range(-bound, bound + 1)


def _polynomials(values: range, draw: random.Random) -> Iterator[list[int]]:
    """The signs of square waves make each sum or difference of butterflies as large as can be."""
    ends = values[0], values[-1]
    for end in ends:
        yield [end] * 256
    for mask in (*(1 << bit for bit in range(8)), *draw.sample(range(256), 8)):
        yield [ends[(index & mask).bit_count() % 2] for index in range(256)]
    for _ in range(12):
        yield draw.choices(ends, k=256)
        yield draw.choices(values, k=256)
    yield [0] * 256


class Transforms:
    RING: Any  # Of kyber-py or dilithium-py.
    FORMAT: str  # Of a coefficient, for `struct`.
    R: int

    # The bits of a coefficient's index that make up its position, the highest first.
    TIME_ORDER: str
    TRANSFORMED_ORDER: str

    NTT: Kernel
    INVERSE: Kernel
    PRODUCT: Kernel

    @pytest.fixture(autouse=True)
    def _simulators(self, otbn: Callable[[], Simulator]) -> None:
        self.otbn = otbn

    def _indices(self, transformed: bool) -> list[int]:
        order = self.TRANSFORMED_ORDER if transformed else self.TIME_ORDER
        return [
            sum(int(digit) << int(bit) for digit, bit in zip(f"{at:08b}", order, strict=True))
            for at in range(256)
        ]

    def _run(self, routine: str, kernel: Kernel, output: str, **inputs: list[int]) -> list[int]:
        simulator = self.otbn()
        junk = random.Random(routine)
        for number in range(32):
            simulator.set_register(f"w{number}", junk.getrandbits(256))
        simulator.write("kernel", pack([simulator.program.symbol(routine).address], "I"))
        for name, polynomial in inputs.items():
            laid_out = [polynomial[index] for index in self._indices(routine != "ntt")]
            simulator.write(name, pack(laid_out, self.FORMAT))
        assert simulator.run().fault is None
        idle = self.otbn()
        idle.write("kernel", bytes(4))
        assert idle.run().fault is None
        assert simulator.cycles - idle.cycles <= kernel.cycles
        values = unpack(simulator.read(output), self.FORMAT)
        assert all(value in kernel.output for value in values)
        placed = zip(self._indices(routine != "inverse_ntt"), values, strict=True)
        return [value for _, value in sorted(placed)]

    def _reduced(self, polynomial: list[int], factor: int = 1) -> list[int]:
        return [value * factor % self.RING.q for value in polynomial]

    def _element(self, polynomial: list[int], is_ntt: bool = True) -> Any:
        return self.RING(self._reduced(polynomial), is_ntt=is_ntt)

    def test_ntt(self) -> None:
        for a in _polynomials(self.NTT.inputs[0], random.Random(1)):
            got = self._run("ntt", self.NTT, "first", second=a)
            wanted = self._element(a, is_ntt=False).to_ntt().coeffs
            assert self._reduced(got) == self._reduced(wanted)

    def test_inverse_ntt(self) -> None:
        for a in _polynomials(self.INVERSE.inputs[0], random.Random(2)):
            got = self._run("inverse_ntt", self.INVERSE, "first", first=a)
            assert self._reduced(got) == self._reduced(self._element(a).from_ntt().coeffs, self.R)

    def test_multiply_ntts(self) -> None:
        draw = random.Random(3)
        left, right = (list(_polynomials(values, draw)) for values in self.PRODUCT.inputs)
        for a, b in [*zip(left, right, strict=True), (left[0], right[1]), (left[1], right[0])]:
            got = self._run("multiply_ntts", self.PRODUCT, "result", first=a, second=b)
            wanted = (self._element(a) * self._element(b)).coeffs
            assert self._reduced(got, self.R) == self._reduced(wanted)
