"""The secrecy rules of upstream OpenTitan's changes to the core."""

from otbnsim.consttime.rules import RULES, SPECIAL_RULES, SpecialRule
from otbnsim.consttime.scalar import no_data
from otbnsim.consttime.special import always_secret

RULES.add("opentitan", {"wfi": no_data})
SPECIAL_RULES.add("opentitan", {"urnd": always_secret("URND"), "insn_cnt": SpecialRule()})
