"""The eager KMAC port's own register. Its timing is in kmac_pace."""

from otbnsim.model.kmac import digest_register
from otbnsim.model.semantics import SPECIALS

SPECIALS.add("eager_kmac", {"kmac_digest24": digest_register(24)})
