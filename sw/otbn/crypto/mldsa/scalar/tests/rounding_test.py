from sw.otbn.crypto.mldsa.scalar.tests.forms import ScalarForms
from sw.otbn.crypto.mldsa.tests.rounding import Rounding


class TestRounding(ScalarForms, Rounding):
    pass
