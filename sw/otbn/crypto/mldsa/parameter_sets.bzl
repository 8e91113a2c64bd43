"""What selects each parameter set in params.inc."""

PARAMETER_SETS = {
    "mldsa44": ["-DK=4"],
    "mldsa65": ["-DK=6"],
    "mldsa87": ["-DK=8"],
}
