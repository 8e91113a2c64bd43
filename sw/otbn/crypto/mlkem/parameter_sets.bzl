"""What selects each parameter set in params.inc."""

PARAMETER_SETS = {
    "mlkem1024": ["-DK=4"],
    "mlkem512": ["-DK=2"],
    "mlkem768": ["-DK=3"],
}
