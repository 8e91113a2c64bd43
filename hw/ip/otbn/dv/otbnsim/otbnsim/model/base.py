"""Classic OTBN, which is large enough for three files."""

from otbnsim.model import bignum, scalar, special

__all__ = ["bignum", "scalar", "special"]
