"""ML-DSA, checked against pycryptodome."""

from functools import cache

from Crypto.PublicKey import MLDSA
from Crypto.Signature import mldsa

from otbn_pqc.bench.trial import Sample, Trial, load_data
from otbn_pqc.mldsa import SEED_BYTES, MlDsa

MESSAGE_BYTES = 64


def run_trial(trial: Trial) -> list[Sample]:
    dsa = MlDsa(trial.parameter_set, config=trial.config, backend=trial.backend)
    # Every input comes from the oracle, so that one wrong operation does not implicate the next.
    key = MLDSA.construct(param_set=MLDSA.ParamSet(dsa.name), seed=trial.seeded("seed", SEED_BYTES))
    keys = dsa.keygen(key.seed)
    return [
        Sample("keygen", keys, (keys.pk, keys.sk) == (key.pk, key.sk)),
        _sign(dsa, trial),
        _verify(dsa, trial, key),
    ]


def _sign(dsa: MlDsa, trial: Trial) -> Sample:
    """Random messages would leave the median to luck, so each trial takes its own quantile."""
    messages = _messages_by_attempts(dsa.name)
    message = messages[(2 * trial.iteration + 1) * len(messages) // (2 * trial.iterations)]
    key = MLDSA.construct(param_set=MLDSA.ParamSet(dsa.name), seed=bytes(SEED_BYTES))
    signed = dsa.sign(key.sk, message, deterministic=True)
    correct = signed.signature == _oracle_sign(key, message)
    return Sample("sign", signed, correct, signed.attempts)


def _verify(dsa: MlDsa, trial: Trial, key: MLDSA.MLDSAKey) -> Sample:
    """Only the valid signature counts for cycles, since a refusal may come early."""
    message, other = (trial.seeded(purpose, MESSAGE_BYTES) for purpose in ("message", "forgery"))
    signature = _oracle_sign(key, message)
    verdict = dsa.verify(key.pk, message, signature)
    correct = verdict.valid and not dsa.verify(key.pk, other, signature)
    return Sample("verify", verdict, correct)


def _oracle_sign(key: MLDSA.MLDSAKey, message: bytes) -> bytes:
    return mldsa.new(key, deterministic=True).sign(message)


@cache
def _messages_by_attempts(parameter_set: str) -> list[bytes]:
    groups = sorted(load_data("signing.yml")[parameter_set].items())
    return [b"%0*d" % (MESSAGE_BYTES, number) for _, numbers in groups for number in numbers]
