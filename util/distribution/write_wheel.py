"""The action behind rules/wheel.bzl: write_wheel PYPROJECT CONTENTS STATUS WHEEL."""

import json
import os
import shutil
import stat
import subprocess
import sys
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZIP_DEFLATED, ZipInfo

from packaging.metadata import Metadata, RawMetadata
from packaging.utils import parse_wheel_filename
from wheel.wheelfile import WheelFile

_COMMIT_FILE = "otbn_pqc/data/commit"
_RECORD_TIME = "315532800"  # 1980, which is also what ZipInfo gives the other members.


def packed(file: Path) -> bytes:
    """The pinned linker points every shared object at the libraries of the build machine."""
    if file.suffix != ".so":
        return file.read_bytes()
    with TemporaryDirectory() as directory:
        copy = shutil.copyfile(file, Path(directory, file.name))
        # Removal alone would leave the path among the strings.
        for options in (["--set-rpath", ""], ["--remove-rpath"]):
            subprocess.run([Path(sys.prefix, "bin/patchelf"), *options, copy], check=True)
        return copy.read_bytes()


def dist_info(project: dict[str, Any], wheel: Path) -> dict[str, bytes]:
    _, version, _, tags = parse_wheel_filename(wheel.name)
    metadata: RawMetadata = {
        "metadata_version": "2.4",
        "name": project["name"],
        "version": str(version),
        "summary": project["description"],
        "description": Path(project["readme"]).read_text("utf-8"),
        "description_content_type": "text/markdown",
        "license_expression": project["license"],
        "license_files": project["license-files"],
        "requires_python": project["requires-python"],
        "requires_dist": project["dependencies"],
    }
    about = ["Wheel-Version: 1.0", "Generator: bazel", "Root-Is-Purelib: false"]
    scripts = [f"{name} = {function}" for name, function in project["scripts"].items()]
    return {
        "METADATA": Metadata.from_raw(metadata).as_rfc822().as_bytes(),
        "WHEEL": _lines(*about, *sorted(f"Tag: {tag}" for tag in tags)),
        "entry_points.txt": _lines("[console_scripts]", *scripts),
        **{f"licenses/{name}": Path(name).read_bytes() for name in project["license-files"]},
    }


def _lines(*lines: str) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode()


def main(pyproject: Path, contents: Path, status: Path, output: Path) -> None:
    project = tomllib.loads(pyproject.read_text("utf-8"))["project"]
    files = json.loads(contents.read_bytes())
    stamps = dict(line.partition(" ")[::2] for line in status.read_text().splitlines())
    members = {place: packed(Path(files[place])) for place in sorted(files)}
    members[_COMMIT_FILE] = stamps.get("STABLE_OTBN_COMMIT", "unknown").encode()
    os.environ["SOURCE_DATE_EPOCH"] = _RECORD_TIME
    with WheelFile(output, "w") as wheel:
        for name, data in dist_info(project, output).items():
            members[f"{wheel.dist_info_path}/{name}"] = data
        for place, data in members.items():
            member = ZipInfo(place)
            member.external_attr = (stat.S_IFREG | 0o644) << 16
            wheel.writestr(member, data, ZIP_DEFLATED)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
