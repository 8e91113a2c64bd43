"""The forms of kernels.inc."""

from sw.otbn.crypto.mldsa.tests.portable import PortableForms, in_time_order

R = 1 << 32


class VectorForms(PortableForms):
    product = short = staticmethod(in_time_order)
    checked_w = z = PortableForms.w

    def challenge_factors(self, p):
        return {"sample_scaled_challenge": R // 256, "sample_challenge_for_t1": -8192}
