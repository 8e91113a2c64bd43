"""ML-KEM, checked against pycryptodome."""

from collections.abc import Callable
from typing import TypeVar

from Crypto.PublicKey import MLKEM

from otbn_isa import InputError
from otbn_pqc.apps import AppError
from otbn_pqc.bench.trial import Operations, Trial, sample
from otbn_pqc.mlkem import SEED_BYTES, MlKem

Result = TypeVar("Result")


def operations(trial: Trial) -> Operations:
    kem = MlKem(trial.parameter_set, config=trial.config, backend=trial.backend)

    # Every input comes from the oracle, so that one wrong operation does not implicate the next.
    d, z, m = (trial.seeded(purpose, SEED_BYTES) for purpose in "dzm")
    key = MLKEM.construct(param_set=MLKEM.ParamSet(kem.name), seed=d + z)
    ek, dk = key.ek, key.expanded_dk
    secret, ciphertext = key._encaps(m)  # The only way to choose m.
    # Odd iterations take the path of implicit rejection.
    received = trial.seeded("forgery", len(ciphertext)) if trial.iteration % 2 else ciphertext

    return {
        "keygen": lambda: sample(
            lambda: kem.keygen(d, z),
            lambda keys: (keys.ek, keys.dk) == (ek, dk),
        ),
        "encaps": lambda: sample(
            lambda: _accepted(kem.encaps, ek, m),
            lambda sent: (sent.shared_secret, sent.ciphertext) == (secret, ciphertext),
        ),
        "decaps": lambda: sample(
            lambda: _accepted(kem.decaps, dk, received),
            lambda opened: opened.shared_secret == key._decaps(received),
        ),
    }


def _accepted(method: Callable[[bytes, bytes], Result], key: bytes, data: bytes) -> Result:
    try:
        return method(key, data)
    except InputError as error:
        raise AppError(f"it refused a valid input: {error}") from None
