"""The secrecy rules of classic OTBN."""

from otbnsim.consttime import bignum, scalar, special

__all__ = ["bignum", "scalar", "special"]
