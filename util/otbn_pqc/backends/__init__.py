"""What carries out the operations, by the backend's name."""

from otbn_isa import InputError
from otbn_pqc.backends.direct import DirectDsa, DirectKem
from otbn_pqc.backends.interface import DsaBackend, KemBackend
from otbn_pqc.backends.soc import SocDsa, SocKem
from otbn_pqc.parameter_sets import ParameterSet
from otbnsim.simulator import BACKENDS as SIMULATORS

SOC = "soc"
BACKENDS = (*SIMULATORS, SOC)
VERILATED = ("rtl", SOC)


def kem_backend(parameters: ParameterSet, config: str | None, name: str) -> KemBackend:
    return SocKem(parameters, config) if _is_soc(name) else DirectKem(parameters, config, name)


def dsa_backend(parameters: ParameterSet, config: str | None, name: str) -> DsaBackend:
    return SocDsa(parameters, config) if _is_soc(name) else DirectDsa(parameters, config, name)


def _is_soc(name: str) -> bool:
    if name not in BACKENDS:
        raise InputError(f"unknown backend {name!r}; choose from {', '.join(BACKENDS)}")
    return name == SOC
