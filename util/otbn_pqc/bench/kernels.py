"""The NTT, its inverse and the base multiplication, checked against kyber-py and dilithium-py.

Each kernel set has its own orders and scales, which its app describes: see common/measure.inc.
"""

import random
import struct
from functools import cache, partial
from typing import Any, NamedTuple

from dilithium_py.polynomials import polynomials as dilithium
from kyber_py.polynomials import polynomials as kyber

from otbn_pqc.apps import App, Outputs, has_app
from otbn_pqc.bench.names import KERNELS
from otbn_pqc.bench.trial import Operations, Sample, Trial
from otbn_pqc.results import Timed

_APPS = {"ML-KEM": "mlkem768_kernels", "ML-DSA": "mldsa65_kernels"}
_RINGS = {"ML-KEM": kyber.PolynomialRing(), "ML-DSA": dilithium.PolynomialRing()}
_COEFFICIENTS = 256
_HEADER = struct.Struct("<3I")
_OPERAND = struct.Struct("<IHHI")


class _Operand(NamedTuple):
    address: int
    bits: int
    signed: int
    order: int

    @property
    def size(self) -> int:
        return _COEFFICIENTS * self.bits // 8

    def encode(self, polynomial: list[int], q: int) -> bytes:
        values = [each - q if self.signed and each > q // 2 else each for each in polynomial]
        fields = (values[index] % (1 << self.bits) for index in _indices(self.order))
        number = sum(field << self.bits * at for at, field in enumerate(fields))
        return number.to_bytes(self.size, "little")

    def decode(self, data: bytes) -> list[int]:
        number, polynomial = int.from_bytes(data, "little"), [0] * _COEFFICIENTS
        for at, index in enumerate(_indices(self.order)):
            field = number >> self.bits * at & (1 << self.bits) - 1
            polynomial[index] = field - (self.signed * field >> self.bits - 1 << self.bits)
        return polynomial


@cache
def _indices(order: int) -> list[int]:
    """The index of the coefficient at each position. Nibble n of `order` says where bit n goes."""
    return [
        sum((at >> bit & 1) << (order >> 4 * bit & 15) for bit in range(8))
        for at in range(_COEFFICIENTS)
    ]


def kernels_of(scheme: str, config: str) -> list[str]:
    """A configuration may lack any."""
    if not has_app(_APPS[scheme], config):
        return []
    symbols = App(_APPS[scheme], config, "native").program.symbols
    return [kernel for kernel in KERNELS if f"kernel_{kernel}" in symbols]


def operations(trial: Trial) -> Operations:
    return {kernel: partial(_run, trial, kernel) for kernel in KERNELS}


def _run(trial: Trial, kernel: str) -> Sample:
    app = App(_APPS[trial.parameter_set], trial.config, trial.backend)
    ring = _RINGS[trial.parameter_set]
    start = app.program.symbol(f"kernel_{kernel}").address
    routine, times, over = _HEADER.unpack_from(app.program.data, start)
    forms = app.program.data[start + _HEADER.size :][: _OPERAND.size * (2 + (kernel == "basemul"))]
    *operands, result = map(_Operand._make, _OPERAND.iter_unpack(forms))

    draw = random.Random(trial.seeded(kernel, 32))
    inputs = [draw.choices(range(ring.q), k=_COEFFICIENTS) for _ in operands]
    simulator = app.start()
    simulator.write("kernel", routine.to_bytes(4, "little"))
    for operand, polynomial in zip(operands, inputs, strict=True):
        simulator.write(operand.address, operand.encode(polynomial, ring.q))
    outputs = app.finish(simulator, inputs={})

    got = result.decode(simulator.read(result.address, result.size))
    pairs = zip(got, _standard(ring, kernel, inputs), strict=True)
    correct = all((ours * over - theirs * times) % ring.q == 0 for ours, theirs in pairs)
    idle = _idle_run(trial.parameter_set, trial.config, trial.backend)
    return Sample(Timed(cycles=outputs.cycles - idle.cycles), correct, outputs, idle)


@cache
def _idle_run(scheme: str, config: str, backend: str) -> Outputs:
    return App(_APPS[scheme], config, backend).run(kernel=bytes(4))


def _standard(ring: Any, kernel: str, inputs: list[list[int]]) -> list[int]:
    first, *others = (ring(polynomial, is_ntt=kernel != "ntt") for polynomial in inputs)
    if kernel == "basemul":
        return list((first * others[0]).coeffs)
    return list((first.to_ntt() if kernel == "ntt" else first.from_ntt()).coeffs)
