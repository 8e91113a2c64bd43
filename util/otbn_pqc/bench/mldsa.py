"""ML-DSA, checked against pycryptodome."""

from functools import cache
from typing import NamedTuple

from Crypto.PublicKey import MLDSA
from Crypto.Signature import mldsa

from otbn_pqc.bench.trial import Operations, Sample, Trial, load_data, sample
from otbn_pqc.mldsa import SEED_BYTES, MlDsa

MESSAGE_BYTES = 64

# A forgery costs as much as the run that counts, so only one verification in so many meets one.
_FORGERY_PERIOD = 8


class _Signed(NamedTuple):
    key: MLDSA.MLDSAKey
    message: bytes
    signature: bytes


def operations(trial: Trial) -> Operations:
    dsa = MlDsa(trial.parameter_set, config=trial.config, backend=trial.backend)
    # Every input comes from the oracle, so that one wrong operation does not implicate the next.
    key = _key(dsa.name, trial.seeded("seed", SEED_BYTES))
    fresh = _oracle_sign(key, trial.seeded("message", MESSAGE_BYTES))
    return {
        "keygen": lambda: sample(
            lambda: dsa.keygen(key.seed), lambda keys: (keys.pk, keys.sk) == (key.pk, key.sk)
        ),
        "sign": lambda: _sign(dsa, _typical(trial) if trial.quantiles else fresh),
        "verify": lambda: _verify(dsa, trial, fresh),
    }


def _sign(dsa: MlDsa, wanted: _Signed) -> Sample:
    return sample(
        lambda: dsa.sign(wanted.key.sk, wanted.message, deterministic=True),
        lambda signed: signed.signature == wanted.signature,
    )


def _verify(dsa: MlDsa, trial: Trial, signed: _Signed) -> Sample:
    """Only the valid signature counts for cycles, since a refusal may come early."""
    pk, other = signed.key.pk, trial.seeded("forgery", MESSAGE_BYTES)
    forges = trial.quantiles or trial.iteration % _FORGERY_PERIOD == 0
    return sample(
        lambda: dsa.verify(pk, signed.message, signed.signature),
        lambda verdict: verdict.valid and not (forges and dsa.verify(pk, other, signed.signature)),
    )


def _typical(trial: Trial) -> _Signed:
    """A few random messages would leave the median to luck, so each trial takes its quantile."""
    messages = _messages_by_attempts(trial.parameter_set)
    message = messages[(2 * trial.iteration + 1) * len(messages) // (2 * trial.quantiles)]
    return _oracle_sign(_key(trial.parameter_set, bytes(SEED_BYTES)), message)


def _key(parameter_set: str, seed: bytes) -> MLDSA.MLDSAKey:
    return MLDSA.construct(param_set=MLDSA.ParamSet(parameter_set), seed=seed)


def _oracle_sign(key: MLDSA.MLDSAKey, message: bytes) -> _Signed:
    return _Signed(key, message, mldsa.new(key, deterministic=True).sign(message))


@cache
def _messages_by_attempts(parameter_set: str) -> list[bytes]:
    groups = sorted(load_data("signing.yml")[parameter_set].items())
    return [b"%0*d" % (MESSAGE_BYTES, number) for _, numbers in groups for number in numbers]
