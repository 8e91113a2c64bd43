"""Reads the YAML file of an extension from outside the repository."""

import re
from pathlib import Path
from typing import Any

import yaml

from otbn_isa.config import Description, all_configs, offer_extension
from otbn_isa.errors import InputError, located
from otbn_isa.files import MIB, StrPath, read_text

MAX_DESCRIPTION_BYTES = MIB


def read_description(path: StrPath) -> tuple[str, Description]:
    """The extension's name, which is the file's, and its contents in the right shape."""
    from otbn_isa.schema import validated  # Most calls have no extension, and need not wait for it.

    name = re.sub(r"[^a-z0-9]", "_", Path(path).stem.lower())
    text = read_text(path, MAX_DESCRIPTION_BYTES)
    with located(str(path)):
        if any(name in config.extensions for config in all_configs().values()):
            raise InputError(f"{name} is the name of a built-in extension; rename the file")
        return name, validated(_parse(text))


def load_descriptions(paths: tuple[str, ...]) -> list[str]:
    """Let configurations take these extensions, without semantics. Returns their names."""
    descriptions = list(map(read_description, paths))
    for name, description in descriptions:
        offer_extension(name, description)
    return distinct([name for name, _ in descriptions])


def distinct(names: list[str]) -> list[str]:
    if twice := [name for name in names if names.count(name) > 1]:
        raise InputError(f"two extensions have the name {twice[0]}, which is that of their files")
    return names


class _Loader(yaml.SafeLoader):
    """PyYAML lets the last of two equal keys win, so a missing `-` would lose an instruction."""

    def compose_mapping_node(self, anchor: Any) -> yaml.MappingNode:
        node, seen = super().compose_mapping_node(anchor), set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode):
                if key.value in seen:
                    line = key.start_mark.line + 1
                    raise InputError(f"line {line}: the key {key.value[:80]!r} stands twice")
                seen.add(key.value)
        return node


def _parse(text: str) -> object:
    try:
        return yaml.load(text, _Loader)
    except yaml.MarkedYAMLError as error:
        line = f"line {error.problem_mark.line + 1}: " if error.problem_mark else ""
        raise InputError(f"{line}not valid YAML: {error.problem}") from None
    except yaml.reader.ReaderError:
        raise InputError("holds a control character, or is not UTF-8") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"not valid YAML: {error}") from None
