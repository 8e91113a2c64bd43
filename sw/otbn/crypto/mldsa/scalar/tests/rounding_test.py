from sw.otbn.crypto.mldsa.tests.rounding import Rounding
from sw.otbn.crypto.mldsa.scalar.tests.forms import ScalarForms


class TestRounding(ScalarForms, Rounding):
    pass
