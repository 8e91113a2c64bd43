"""Turns a message of any length into the inputs of an ML-DSA app, in constant memory."""

import hashlib
import re
from collections.abc import Buffer, Iterator
from functools import partial
from itertools import chain
from typing import NamedTuple, Protocol

from otbn_isa import InputError
from otbn_pqc.apps import hardened

MAX_CONTEXT_BYTES = 255
MU_BYTES = 64

_APP_MESSAGE_BYTES = 2048  # The most of M' that an app holds.
_WORD_BYTES = 32
_CHUNK_BYTES = 1 << 16


class Stream(Protocol):
    def read(self, size: int, /) -> bytes: ...


type Message = Buffer | Stream


class _Prehash(NamedTuple):
    hashlib_name: str
    last_arc: int
    xof_bytes: int | None = None


# The DER of an OID under 2.16.840.1.101.3.4.2, NIST's hash functions, up to its last arc.
_HASH_OID_PREFIX = bytes.fromhex("06 09 60 86 48 01 65 03 04 02")

PREHASHES = {
    "SHA2-224": _Prehash("sha224", 4),
    "SHA2-256": _Prehash("sha256", 1),
    "SHA2-384": _Prehash("sha384", 2),
    "SHA2-512": _Prehash("sha512", 3),
    "SHA2-512/224": _Prehash("sha512_224", 5),
    "SHA2-512/256": _Prehash("sha512_256", 6),
    "SHA3-224": _Prehash("sha3_224", 7),
    "SHA3-256": _Prehash("sha3_256", 8),
    "SHA3-384": _Prehash("sha3_384", 9),
    "SHA3-512": _Prehash("sha3_512", 10),
    "SHAKE-128": _Prehash("shake_128", 11, xof_bytes=32),
    "SHAKE-256": _Prehash("shake_256", 12, xof_bytes=64),
}


def chunks(message: Message) -> Iterator[bytes | memoryview]:
    if isinstance(message, Buffer):
        return iter([memoryview(message).cast("B")])
    if not hasattr(message, "read"):
        raise TypeError(f"a message is bytes or a binary stream, not {type(message).__name__}")
    return iter(partial(message.read, _CHUNK_BYTES), b"")


def formatted(
    message: Message, context: bytes, prehash: str | None
) -> Iterator[bytes | memoryview]:
    """M' of Algorithms 2 and 3 or, with a pre-hash, of Algorithms 4 and 5."""
    if len(context) > MAX_CONTEXT_BYTES:
        raise InputError(
            f"the context has {len(context)} bytes, but the limit is {MAX_CONTEXT_BYTES}"
        )
    header = bytes([prehash is not None, len(context)]) + context
    return chain([header], chunks(message) if prehash is None else [_prehashed(message, prehash)])


def message_inputs(pieces: Iterator[bytes | memoryview], tr: bytes) -> dict[str, bytes]:
    """M' itself if the app can hold it, and otherwise μ."""
    head = b""
    for piece in pieces:
        if len(head) + len(piece) > _APP_MESSAGE_BYTES:
            state = hashlib.shake_256(tr + head)
            for remaining in chain([piece], pieces):
                state.update(remaining)
            return mu_inputs(state.digest(MU_BYTES))
        head += piece
    return {
        "mu_given": hardened(False),
        "message": head + bytes(-len(head) % _WORD_BYTES),
        "message_bytes": len(head).to_bytes(4, "little"),
    }


def mu_inputs(mu: bytes) -> dict[str, bytes]:
    if len(mu) != MU_BYTES:
        raise InputError(f"mu has {len(mu)} bytes, but ML-DSA needs {MU_BYTES}")
    return {"mu_given": hardened(True), "mu": mu}


def _prehashed(message: Message, name: str) -> bytes:
    """The function's OID, then the digest."""
    function = _find_prehash(name)
    state = hashlib.new(function.hashlib_name)
    for chunk in chunks(message):
        state.update(chunk)
    length = [function.xof_bytes] if function.xof_bytes else []
    return _HASH_OID_PREFIX + bytes([function.last_arc]) + state.digest(*length)


def _find_prehash(name: str) -> _Prehash:
    """Takes ACVP's SHA2-256 as well as the usual SHA-256 and sha256."""
    plain = partial(re.sub, r"[-_/\s]", "")
    for known, function in PREHASHES.items():
        if plain(name.lower()) in (plain(known.lower()), plain(function.hashlib_name)):
            return function
    raise InputError(f"unknown pre-hash {name!r:.40}; choose from {', '.join(PREHASHES)}")
