from sw.otbn.crypto.mldsa.tests.rounding import Rounding
from sw.otbn.crypto.mldsa.vector.tests.forms import VectorForms


class TestRounding(VectorForms, Rounding):
    pass
