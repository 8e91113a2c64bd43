"""The real apps, with seeded inputs and the outputs that independent implementations give."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from random import Random

import click
from dilithium_py import ml_dsa
from kyber_py import ml_kem

from otbnsim import Program, Simulator

CONFIGS = ("ext", "extpp", "max")  # The hardware of the other two is a part of ext's.

_TRUE, _FALSE = (word.to_bytes(4, "little") for word in (0x739, 0x1D4))


@dataclass(frozen=True)
class Workload:
    app: str
    config: str
    inputs: dict[str, bytes]
    outputs: dict[str, bytes]

    @cached_property
    def program(self) -> Program:
        built_for = "ext" if self.config == "extpp" else self.config
        return Program(f"sw/otbn/crypto/{self.app[:5]}/{built_for}/{self.app}.elf", self.config)

    def run_on(self, simulator: Simulator) -> int:
        """Returns the cycles, if the outputs are right."""
        for symbol, data in self.inputs.items():
            simulator.write(symbol, data)
        cycles = simulator.run().cycles
        if any(simulator.read(symbol) != data for symbol, data in self.outputs.items()):
            raise click.ClickException(f"{self.app} gave a wrong output")
        return cycles

    def writes(self) -> Iterator[tuple[int, bytes]]:
        """The inputs by address, in whole words."""
        for symbol, data in self.inputs.items():
            yield self.program.symbol(symbol).address, data + bytes(-len(data) % 4)

    def reads(self) -> Iterator[tuple[int, bytes]]:
        """The expected outputs by address."""
        for symbol, data in self.outputs.items():
            yield self.program.symbol(symbol).address, data


def mlkem(config: str, size: int) -> list[Workload]:
    oracle, random = getattr(ml_kem, f"ML_KEM_{size}"), Random(size)
    d, z, m = (random.randbytes(32) for _ in range(3))
    ek, dk = oracle._keygen_internal(d, z)
    secret, ciphertext = oracle._encaps_internal(ek, m)
    sealed, opened = {"ciphertext": ciphertext}, {"shared_secret": secret, "key_valid": _TRUE}
    return [
        Workload(f"mlkem{size}_keygen", config, {"seed_d": d, "seed_z": z}, {"ek": ek, "dk": dk}),
        Workload(f"mlkem{size}_encaps", config, {"ek": ek, "message": m}, sealed | opened),
        Workload(f"mlkem{size}_decaps", config, {"dk": dk} | sealed, opened),
    ]


def mldsa(config: str, size: int) -> list[Workload]:
    oracle, random = getattr(ml_dsa, f"ML_DSA_{size}"), Random(size)
    seed, rnd, text = (random.randbytes(32) for _ in range(3))
    pk, sk = oracle._keygen_internal(seed)
    signed = {"signature": oracle._sign_internal(sk, text, rnd)}
    message = {"mu_given": _FALSE, "message": text, "message_bytes": bytes([len(text)])}
    verdict = {"signature_valid": _TRUE}
    return [
        Workload(f"mldsa{size}_keygen", config, {"seed": seed}, {"pk": pk, "sk": sk}),
        Workload(f"mldsa{size}_sign", config, {"sk": sk, "rnd": rnd} | message, signed),
        Workload(f"mldsa{size}_verify", config, {"pk": pk} | signed | message, verdict),
    ]
