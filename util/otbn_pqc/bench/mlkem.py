"""ML-KEM, checked against kyber-py."""

from kyber_py import ml_kem

from otbn_isa import InputError
from otbn_pqc.apps import AppError
from otbn_pqc.bench.trial import Sample, Trial
from otbn_pqc.mlkem import SEED_BYTES, MlKem


def run_trial(trial: Trial) -> list[Sample]:
    kem = MlKem(trial.parameter_set, config=trial.config, backend=trial.backend)
    oracle = getattr(ml_kem, kem.name.replace("-", "_"))

    # Every input comes from the oracle, so that one wrong operation does not implicate the next.
    d, z, m = (trial.seeded(purpose, SEED_BYTES) for purpose in "dzm")
    ek, dk = oracle.key_derive(d + z)
    secret, ciphertext = oracle._encaps_internal(ek, m)  # The only way to choose m.
    # Odd iterations take the path of implicit rejection.
    received = trial.seeded("forgery", len(ciphertext)) if trial.iteration % 2 else ciphertext

    try:
        keys, sent, opened = kem.keygen(d, z), kem.encaps(ek, m), kem.decaps(dk, received)
    except InputError as error:
        raise AppError(f"{kem.name} refused a valid input: {error}") from None
    return [
        Sample("keygen", keys, (keys.ek, keys.dk) == (ek, dk)),
        Sample("encaps", sent, (sent.shared_secret, sent.ciphertext) == (secret, ciphertext)),
        Sample("decaps", opened, opened.shared_secret == oracle.decaps(dk, received)),
    ]
