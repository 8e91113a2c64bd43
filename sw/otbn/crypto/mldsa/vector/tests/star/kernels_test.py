import numpy as np

from sw.otbn.crypto.mldsa.tests.rounding import Rounding
from sw.otbn.crypto.mldsa.tests.standard import SETS, Q, draw
from sw.otbn.crypto.mldsa.vector.tests.forms import StarForms
from sw.otbn.crypto.mldsa.vector.tests.kernels import VectorKernels


class TestKernels(StarForms, VectorKernels):
    pass


def edges():
    """The values beside each place where a rounding, a bound or the representative changes."""
    places = [Q // 2, *range(4096, Q, 8192)]
    for p in SETS:
        steps = np.arange(0, Q, p.gamma2)
        places += [*steps, *(steps[1::2] - p.beta), *(steps[1::2] + p.beta)]
    return np.unique(np.add.outer(places, range(-2, 3)) % Q)


class TestRounding(StarForms, Rounding):
    """Only the Python engine runs these, and all of Z_q is too much for it."""

    every = np.concatenate([edges(), draw(0, shape=-len(edges()) % 256 + 1024)])
