from sw.otbn.crypto.mldsa.lattice.tests.forms import LatticeForms
from sw.otbn.crypto.mldsa.tests.rounding import Rounding


class TestRounding(LatticeForms, Rounding):
    pass
