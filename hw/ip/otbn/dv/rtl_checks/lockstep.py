"""Holds the RTL to the native engine, instruction by instruction."""

from hw.ip.otbn.dv.rig.generator import generate
from hw.ip.otbn.dv.rig.lockstep import MismatchError, Outcome, Watchable, compare_each, cycle_limit
from hw.ip.otbn.dv.rtl_checks.workloads import Workload
from otbn_isa.config import Config
from otbnsim import Environment
from otbnsim.engine import REGISTER_BITS
from otbnsim.image import Image
from otbnsim.native import NativeEngine, fastest_engine
from otbnsim.rtl.engine import RtlEngine
from otbnsim.simulator import MAX_CYCLES


def native_engine(image: Image, environment: Environment) -> Watchable:
    engine = fastest_engine(image, environment)
    if not isinstance(engine, NativeEngine):
        raise MismatchError("the program uses something that the native engine lacks")
    return engine


def check_random(config: Config, seed: int) -> tuple[Image, Outcome]:
    image, environment = generate(config, seed)
    native = native_engine(image, environment)
    rtl = RtlEngine(image, environment, uses_windows=False)
    try:
        return image, compare_each(image, native, rtl, cycle_limit(image))
    except MismatchError as error:
        raise MismatchError(f"seed {seed} on {config.name}, {error}") from None


def check_app(workload: Workload) -> RtlEngine:
    """Both start with the junk that the RTL's wipe leaves in the registers."""
    program = workload.program
    native = native_engine(program, Environment())
    rtl = RtlEngine(program, Environment(), keeps_junk=True)
    for engine in (native, rtl):
        for address, data in workload.writes():
            engine.write_dmem(address, data)
    for name in REGISTER_BITS:
        if name[0] in "xw":
            native.set_register(name, rtl.register(name))
    compare_each(program, native, rtl, MAX_CYCLES)
    return rtl
