"""The names of what can be measured. The command's options need them, so this imports little."""

from otbn_pqc.parameter_sets import MLDSA_SETS, MLKEM_SETS

SCHEMES = {
    "ML-KEM": (MLKEM_SETS, ("keygen", "encaps", "decaps")),
    "ML-DSA": (MLDSA_SETS, ("keygen", "sign", "verify")),
}
OPERATIONS = ("keygen", "encaps", "decaps", "sign", "verify")
KERNELS = ("ntt", "intt", "basemul")
