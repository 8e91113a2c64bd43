"""Finds the Verilated models, which are large and so are built only when they are asked for."""

import os
import subprocess
import threading
from contextlib import suppress
from functools import cache
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from typing import cast

from otbn_isa import InputError
from otbn_isa.config import Config
from otbnsim.rtl.interface import Host, Model

# ./otbn sets this to itself. Given `--build-model NAME`, it prints the model's path.
_BUILDER = "OTBN_MODEL_BUILDER"
_PACKAGE = "otbn_rtl"
_LOADING = threading.Lock()


def get_model(config: Config, *, waves: bool = False) -> Model:
    with _LOADING:
        return _load(f"{config.name}_waves" if waves else config.name)


def new_host(model: Model, config: Config) -> Host:
    return model.Host(config.imem_window, config.dmem_window, config.scratchpad_start)


@cache
def _load(name: str) -> Model:
    with suppress(ModuleNotFoundError):
        return cast(Model, import_module(f"{_PACKAGE}.{name}"))
    if _BUILDER not in os.environ:
        raise InputError(
            f"the RTL model {name} is not built: use ./otbn in a checkout, "
            f"or depend on //hw/ip/otbn/dv/bench:{name} in Bazel"
        )
    command = [os.environ[_BUILDER], "--build-model", name]
    built = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
    spec = spec_from_file_location(f"{_PACKAGE}.{name}", built.stdout.removesuffix("\n"))
    if built.returncode or spec is None or spec.loader is None:
        raise InputError(f"the RTL model {name} cannot be built")
    module = module_from_spec(spec)
    spec.loader.exec_module(module)
    return cast(Model, module)
