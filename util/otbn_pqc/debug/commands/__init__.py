"""Each module enters its commands in the table, in the order in which `help` lists them."""

from otbn_pqc.debug.commands import moving, stopping, data, looking, general  # isort: skip

__all__ = ["data", "general", "looking", "moving", "stopping"]
