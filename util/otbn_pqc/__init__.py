"""Post-quantum cryptography that runs on a simulated OTBN."""

from otbn_isa import InputError
from otbn_pqc.apps import AppError
from otbn_pqc.keys.objects import PrivateKey, PublicKey
from otbn_pqc.mldsa import MlDsa
from otbn_pqc.mlkem import MlKem
from otbn_pqc.results import (
    Decapsulation,
    DsaKeyPair,
    Encapsulation,
    KemKeyPair,
    KeyCheck,
    Signing,
    Verification,
)

__all__ = [
    "AppError",
    "Decapsulation",
    "DsaKeyPair",
    "Encapsulation",
    "InputError",
    "KemKeyPair",
    "KeyCheck",
    "MlDsa",
    "MlKem",
    "PrivateKey",
    "PublicKey",
    "Signing",
    "Verification",
]
