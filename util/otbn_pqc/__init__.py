"""Post-quantum cryptography that runs on a simulated OTBN."""

from otbn_isa import InputError
from otbn_pqc.apps import AppError
from otbn_pqc.mlkem import Decapsulation, Encapsulation, KemKeyPair, KeyCheck, MlKem

__all__ = [
    "AppError",
    "Decapsulation",
    "Encapsulation",
    "InputError",
    "KemKeyPair",
    "KeyCheck",
    "MlKem",
]
