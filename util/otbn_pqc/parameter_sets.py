"""The parameter sets, with their sizes in bytes."""

from typing import NamedTuple


class ParameterSet(NamedTuple):
    name: str
    public_key_bytes: int
    private_key_bytes: int
    output_bytes: int  # Of a ciphertext, or of a signature.

    @property
    def prefix(self) -> str:
        """What the names of its apps and C functions begin with."""
        return self.name.replace("-", "").lower()


def _by_name(*sets: ParameterSet) -> dict[str, ParameterSet]:
    return {parameter_set.name: parameter_set for parameter_set in sets}


# FIPS 203, Table 3.
MLKEM_SETS = _by_name(
    ParameterSet("ML-KEM-512", 800, 1632, 768),
    ParameterSet("ML-KEM-768", 1184, 2400, 1088),
    ParameterSet("ML-KEM-1024", 1568, 3168, 1568),
)

# FIPS 204, Table 2.
MLDSA_SETS = _by_name(
    ParameterSet("ML-DSA-44", 1312, 2560, 2420),
    ParameterSet("ML-DSA-65", 1952, 4032, 3309),
    ParameterSet("ML-DSA-87", 2592, 4896, 4627),
)
