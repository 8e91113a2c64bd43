"""What there is to measure, and which of it a configuration has."""

from collections.abc import Callable, Collection, Mapping

from otbn_isa import InputError
from otbn_isa.config import all_configs, rtl_configs
from otbn_isa.isa import variant_name
from otbn_pqc.apps import AppError, has_app
from otbn_pqc.bench import kernels, mldsa, mlkem
from otbn_pqc.bench.names import KERNELS, SCHEMES, in_table_order
from otbn_pqc.bench.publications import what_ifs
from otbn_pqc.bench.trial import Operations, Sample, Trial
from otbn_pqc.parameter_sets import MLDSA_SETS, MLKEM_SETS

Workloads = dict[str, list[str]]  # The operations of each parameter set, or scheme.

_OPERATIONS: dict[str, Callable[[Trial], Operations]] = {
    **dict.fromkeys(MLKEM_SETS, mlkem.operations),
    **dict.fromkeys(MLDSA_SETS, mldsa.operations),
    **dict.fromkeys(SCHEMES, kernels.operations),
}


def available(config: str, names: Collection[str], operations: Collection[str]) -> Workloads:
    """Those of the operations and kernels that the configuration has, of these sets or schemes."""
    found: Workloads = {}
    for scheme, (sets, offered) in SCHEMES.items():
        wanted = [each for each in offered if each in operations]
        for name, parameters in sets.items():
            if {scheme, name} & {*names}:
                found[name] = [e for e in wanted if has_app(f"{parameters.prefix}_{e}", config)]
    for scheme, (sets, _) in SCHEMES.items():
        if {scheme, *sets} & {*names} and {*operations} & {*KERNELS}:
            found[scheme] = [k for k in kernels.kernels_of(scheme, config) if k in operations]
    return {name: chosen for name, chosen in found.items() if chosen}


def choose(
    configs: Collection[str],
    names: Collection[str],
    operations: Collection[str],
    *,
    timing: Mapping[str, int] | None = None,
    need_rtl: bool = False,
) -> dict[str, Workloads]:
    """For each configuration. One that is named must have something; `all` skips those without."""
    wanted = [config for config in configs if config != "all"]
    if "all" in configs:
        every = [*(rtl_configs() if need_rtl else all_configs())]
        wanted += [config for config in every if _takes(config, timing or {})] or every
        if not (timing or need_rtl) and {*operations} <= {*KERNELS}:
            wanted += what_ifs()
        wanted = in_table_order(wanted)
    chosen = {config: available(config, names, operations) for config in wanted}
    lacking = [config for config in configs if not chosen.get(config, any(chosen.values()))]
    if lacking:
        wish = f"{' or '.join(operations)} of {' or '.join(names)}"
        has_kernels = lacking[0] != "all" and available(lacking[0], names, KERNELS)
        hint = "; it has only kernels" if has_kernels and {*KERNELS}.isdisjoint(operations) else ""
        raise InputError(f"--config {lacking[0]} has no {wish}{hint}")
    return {variant_name(config, timing or {}): each for config, each in chosen.items() if each}


def _takes(config: str, timing: Mapping[str, int]) -> bool:
    try:
        variant_name(config, timing)
    except InputError:
        return False
    return True


def run_trial(trial: Trial, operations: Collection[str]) -> dict[str, Sample]:
    offered = _OPERATIONS[trial.parameter_set](trial)
    try:
        return {operation: offered[operation]() for operation in operations}
    except AppError as error:
        where = f"{trial.parameter_set} on {trial.config}, iteration {trial.iteration}"
        raise AppError(f"{where}: {error}") from None
