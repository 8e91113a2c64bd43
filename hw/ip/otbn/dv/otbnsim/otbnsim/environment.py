"""What the rest of the chip does during a run."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Environment:
    """The defaults are the stand-ins of upstream's simulator, so that results agree with it."""

    # The two 384-bit shares that the key manager supplies, or None if it has no valid key.
    sideload_key: tuple[int, int] | None = (int("deadbeef" * 12, 16), int("baadf00d" * 12, 16))
    # Whether the entropy behind RND fails the repetition check, or lacks the FIPS mark.
    entropy_repeats: bool = False
    entropy_not_fips: bool = False
    # The host's CTRL.software_errs_fatal.
    software_errors_fatal: bool = False
