"""The wheel, unpacked and run by the pinned Python. ci/install tries it through pip."""

import ast
import os
import subprocess
import sys
from importlib.metadata import Distribution, packages_distributions
from pathlib import Path

import pytest
from elftools.elf.elffile import ELFFile
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name, parse_wheel_filename
from wheel.wheelfile import WheelFile

WHEEL = Path(os.environ["WHEEL"]).absolute()
PACKAGES = {"otbn_isa", "otbn_pqc", "otbnsim", "pqc_soc"}
GLIBC = {"libc.so.6", "libm.so.6", "libpthread.so.0", "libdl.so.2", "ld-linux-x86-64.so.2"}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    directory = tmp_path_factory.mktemp("site")
    with WheelFile(WHEEL) as wheel:  # It checks each member against RECORD.
        wheel.extractall(directory)
    return directory


@pytest.fixture(scope="module")
def distribution(site):
    (found,) = Distribution.discover(path=[str(site)])
    return found


@pytest.fixture
def python(site, tmp_path):
    def run(*arguments):
        env = {"PYTHONPATH": str(site)}
        command = [sys.executable, "-s", *arguments]
        return subprocess.run(
            command, cwd=tmp_path, env=env, capture_output=True, text=True, check=False
        )

    return run


def test_it_installs_nothing_but_our_packages(site):
    assert {path.name for path in site.iterdir() if path.suffix != ".dist-info"} == PACKAGES


def test_every_configuration_with_apps_runs_them(python):
    done = python("-m", "otbn_pqc", "bench", "--config", "all", "--iterations", "1")
    assert done.returncode == 0, done.stderr


def test_every_console_script_starts(python, distribution):
    assert "otbn" in distribution.entry_points.names
    for script in distribution.entry_points:
        done = python("-c", f"from {script.module} import {script.attr} as main; main()", "--help")
        assert (done.returncode, done.stdout[:6].lower()) == (0, "usage:"), done.stderr


def test_every_import_is_a_declared_dependency(site, distribution):
    modules = set()
    for file in site.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                modules.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                modules.add(node.module)
    foreign = {name.partition(".")[0] for name in modules} - PACKAGES - sys.stdlib_module_names
    providers = packages_distributions()
    requirements = map(Requirement, distribution.requires)
    assert {canonicalize_name(providers[name][0]) for name in foreign} == {
        requirement.name for requirement in requirements if not requirement.marker
    }


def test_the_engine_needs_only_the_glibc_that_the_tag_names(site):
    (tag,) = parse_wheel_filename(WHEEL.name)[3]
    newest = [int(part) for part in tag.platform.split("_")[1:3]]
    engines = list(site.rglob("*.so"))
    assert engines
    for engine in engines:
        with ELFFile.load_from_path(engine) as elf:
            dynamic = elf.get_section_by_name(".dynamic")
            assert {entry.needed for entry in dynamic.iter_tags("DT_NEEDED")} <= GLIBC
            for _, versions in elf.get_section_by_name(".gnu.version_r").iter_versions():
                for version in versions:
                    number = version.name.removeprefix("GLIBC_")
                    assert [int(part) for part in number.split(".")] <= newest


def test_no_member_names_the_machine_that_built_it(distribution):
    marks = [Path(sys.prefix).resolve().name.encode(), b"/execroot/"]
    for file in distribution.files:
        assert not any(mark in file.read_binary() for mark in marks), file


@pytest.mark.parametrize("call", ["bench --backend rtl", "bench --backend soc", "synth"])
def test_what_needs_the_rtl_points_to_a_checkout(python, call):
    done = python("-m", "otbn_pqc", *call.split())
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "checkout" in done.stderr
