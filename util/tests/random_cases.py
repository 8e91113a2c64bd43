"""Compares every operation with pycryptodome on random inputs. A case's number is its seed."""

import io
import random
import sys
from collections import Counter
from functools import partial

import click
from Crypto.Hash import (
    SHA3_224,
    SHA3_256,
    SHA3_384,
    SHA3_512,
    SHA224,
    SHA256,
    SHA384,
    SHA512,
    SHAKE128,
    SHAKE256,
)
from Crypto.PublicKey import MLDSA, MLKEM
from Crypto.Signature import mldsa

from otbn_isa.command_line import config_option
from otbn_pqc import AppError, InputError, MlDsa, MlKem
from otbn_pqc.bench.parallel import parallel_map

PREHASHES = {
    "SHA2-224": SHA224.new,
    "SHA2-256": SHA256.new,
    "SHA2-384": SHA384.new,
    "SHA2-512": SHA512.new,
    "SHA2-512/224": partial(SHA512.new, truncate="224"),
    "SHA2-512/256": partial(SHA512.new, truncate="256"),
    "SHA3-224": SHA3_224.new,
    "SHA3-256": SHA3_256.new,
    "SHA3-384": SHA3_384.new,
    "SHA3-512": SHA3_512.new,
    "SHAKE-128": SHAKE128.new,
    "SHAKE-256": SHAKE256.new,
}


def forged(rng, data):
    """One bit flipped, as often near the end, where a signature's hints lie, as anywhere."""
    index = rng.randrange(rng.choice([0, max(0, len(data) - 88)]), len(data))
    return data[:index] + bytes([data[index] ^ 1 << rng.randrange(8)]) + data[index + 1 :]


def kem_checks(name, config, rng):
    kem, seed, m = MlKem(name, config=config), rng.randbytes(64), rng.randbytes(32)
    key = MLKEM.construct(param_set=MLKEM.ParamSet(name), seed=seed)
    keys = kem.keygen(seed[:32], seed[32:])
    yield "keygen", (keys.ek, keys.dk) == (key.ek, key.expanded_dk)

    secret, ciphertext = key._encaps(m)  # The only way to choose m.
    sent = kem.encaps(key.ek, m)
    yield "encaps", (sent.shared_secret, sent.ciphertext) == (secret, ciphertext)
    yield "decaps", kem.decaps(key.expanded_dk, ciphertext).shared_secret == secret

    forgery = rng.choice([forged(rng, ciphertext), rng.randbytes(len(ciphertext))])
    opened = kem.decaps(key.expanded_dk, forgery)
    yield "decaps of a forgery", opened.shared_secret == key._decaps(forgery)


def dsa_checks(name, config, rng):
    dsa, seed = MlDsa(name, config=config), rng.randbytes(32)
    key = MLDSA.construct(param_set=MLDSA.ParamSet(name), seed=seed)
    keys = dsa.keygen(seed)
    yield "keygen", (keys.pk, keys.sk) == (key.pk, key.sk)

    message = rng.randbytes(rng.randrange(rng.choice([140, 2100, 5000])))
    context = rng.randbytes(rng.choice([0, rng.randrange(256)]))
    prehash = rng.choice([None, None, rng.choice(list(PREHASHES))])
    rnd = rng.choice([None, rng.randbytes(32)])
    options = {"context": context, "prehash": prehash}
    signer = mldsa.new(key, context=context, randfunc=lambda size: rnd or bytes(size))
    digest = PREHASHES[prehash](message) if prehash else message
    signature = signer.sign(digest)
    signed = dsa.sign(key.sk, io.BytesIO(message), deterministic=not rnd, rnd=rnd, **options)
    yield "sign", signed.signature == signature
    yield "verify", dsa.verify(key.pk, message, signature, **options).valid

    forgeries = (
        (key.pk, message, forged(rng, signature)),
        (key.pk, message + b"\0", signature),
        (forged(rng, key.pk), message, signature),
    )
    (forgery,) = rng.choices(forgeries, weights=[4, 1, 1])
    yield "verify of a forgery", not dsa.verify(*forgery, **options)


CHECKS = {known.value: kem_checks for known in MLKEM.ParamSet} | {
    known.value: dsa_checks for known in MLDSA.ParamSet
}


def run_case(config, case):
    """Each operation's name, and whether it was right."""
    name, number = case
    try:
        return list(CHECKS[name](name, config, random.Random(f"{name} {number}")))
    except (AppError, InputError) as error:
        return [(str(error), False)]


@click.command(help=__doc__)
@config_option
@click.option("--cases", type=click.IntRange(1), default=10_000, show_default=True)
@click.option("--first", default=0, help="The number of the first case.")
def main(config, cases, first):
    jobs = [(name, number) for number in range(first, first + cases) for name in CHECKS]
    results = parallel_map(partial(run_case, config), jobs, len(jobs), f"Running on {config}")
    right, wrong = Counter(), 0
    for (name, number), checks in zip(jobs, results, strict=True):
        for operation, correct in checks:
            right[f"{name} {operation}"] += correct
            if not correct:
                wrong += 1
                click.echo(f"WRONG: case {number}, {name} {operation}")
    for operation, count in right.items():
        click.echo(f"{operation:32}{count:>8,} of {cases:,} right")
    sys.exit(1 if wrong else 0)


if __name__ == "__main__":
    main()
