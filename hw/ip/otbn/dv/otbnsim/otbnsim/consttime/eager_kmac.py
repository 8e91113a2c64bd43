"""The secrecy of the eager KMAC port's own register."""

from otbnsim.consttime.kmac import digest_rule
from otbnsim.consttime.rules import SPECIAL_RULES

SPECIAL_RULES.add("eager_kmac", {"kmac_digest24": digest_rule(24)})
