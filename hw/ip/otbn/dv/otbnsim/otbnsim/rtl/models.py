"""Finds the Verilated models, which are large and so are built only when they are asked for."""

import os
import subprocess
import threading
from contextlib import suppress
from functools import cache
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import cast

from otbn_isa import InputError
from otbn_isa.config import Config
from otbnsim.rtl.interface import Host, Model

# ./otbn sets this to itself. Given `--build PACKAGE FILE`, it prints the file's path.
_BUILDER = "OTBN_MODEL_BUILDER"
_PACKAGE = "otbn_rtl"
_LOADING = threading.Lock()


def get_model(config: Config, *, waves: bool = False) -> Model:
    config.require_rtl()
    name = f"{config.name}_waves" if waves else config.name
    return cast(Model, load_module(name, f"//hw/ip/otbn/dv/bench:{name}"))


def new_host(model: Model, config: Config) -> Host:
    return model.Host(config.imem_window, config.dmem_window, config.scratchpad_start)


def load_module(name: str, target: str) -> ModuleType:
    """The module `otbn_rtl.<name>`, which the Bazel library `target` holds."""
    with _LOADING:
        return _load(name, target)


def build(what: str, package: str, file: str, target: str) -> Path:
    """Have ./otbn build one file. A wheel has no ./otbn; nor has Bazel, where `target` holds it."""
    if _BUILDER not in os.environ:
        raise InputError(
            f"{what} {file} is not built: use ./otbn in a checkout of otbn-pqc, which builds it"
            f" and installs the tools for that, or depend on {target} in Bazel"
        )
    command = [os.environ[_BUILDER], "--build", package, file]
    built = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
    if built.returncode:
        raise InputError(f"{file} cannot be built")
    return Path(built.stdout.removesuffix("\n"))


@cache
def _load(name: str, target: str) -> ModuleType:
    with suppress(ModuleNotFoundError):
        return import_module(f"{_PACKAGE}.{name}")
    package = target.removeprefix("//").partition(":")[0]
    path = build("the RTL model", package, f"{_PACKAGE}/{name}.so", target)
    spec = spec_from_file_location(f"{_PACKAGE}.{name}", path)
    if spec is None or spec.loader is None:
        raise InputError(f"{path} is not a Python module")
    module = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
