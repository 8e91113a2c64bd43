"""What the stream hashes, in which order, and where it puts the output."""

import random

import pytest

from sw.otbn.crypto.mldsa.lattice.tests.forms import SEEDS, bytes_read, take
from sw.otbn.crypto.mldsa.tests.kernel_set import candidates_rejected_at, each_rejection, each_set
from sw.otbn.crypto.mldsa.tests.standard import SETS, natural
from sw.otbn.crypto.testing.harness import Call


def hashes(seed, *nonces):
    return b"".join(SEEDS[seed] + nonce.to_bytes(32, "little") for nonce in nonces)


def entries(rejects):
    """What a run of entries reads, and gives."""
    cases = [candidates_rejected_at(places, seed) for seed, places in enumerate(rejects)]
    stream = b"".join(bytes_read(candidates, entry_follows=True) for candidates, _ in cases)
    return stream, [natural(entry) for _, entry in cases]


@each_set
def test_rows_come_in_order(otbn, p):
    stream, wanted = entries([[row] * (row % 2) for row in range(8)])
    call = take(otbn, p, "take_from_rows", stream, items=8)
    assert call.buffer(0, 8192) == b"".join(wanted)
    assert call.absorbed == hashes("rho", *(256 * (n // p.l) + n % p.l for n in range(9)))


def test_an_entry_that_falls_short_restarts_its_hash_and_the_next(otbn):
    stream, wanted = entries([[], list(range(9)), []])
    call = take(otbn, SETS[1], "take_from_rows", stream, items=3)
    assert call.buffer(0, 3072) == b"".join(wanted)
    assert call.absorbed == hashes("rho", 0, 1, 2, 1, 2, 3)


@pytest.mark.parametrize(("items", "kept"), [(1, [0, 1, 2]), (2, [3, 1, 2]), (4, [3, 4, 5])])
def test_the_stream_fills_the_ring_but_spares_the_item_taken(otbn, items, kept):
    stream, wanted = entries([[]] * 7)
    call = take(otbn, SETS[1], "take_from_rows", stream, items, slots=3, yields=50)
    assert call.buffer(0, 4096) == b"".join(wanted[number] for number in kept) + bytes(1024)


@each_rejection
def test_a_column_lies_between_masks(otbn, places):
    p, kappa = SETS[0], 250
    masks = [random.Random(attempt).randbytes(32 * p.z_bits) for attempt in range(4)]
    stream, wanted = entries([[]] * (p.k - 1))
    candidates, last = candidates_rejected_at(places)
    stream = b"".join([*masks[:3], stream, bytes_read(candidates, entry_follows=False), masks[3]])
    call = take(otbn, p, "take_from_columns", stream, items=8, kappa=kappa)
    slots = [*masks[:3], *wanted, natural(last), masks[3]]
    assert call.buffer(0, 8192) == b"".join(slot.ljust(1024, b"\0") for slot in slots)
    assert call.absorbed == (
        hashes("mask_seed", kappa, kappa + p.l, kappa + 2 * p.l)
        + hashes("rho", 0, 256, 512, 768)
        + hashes("mask_seed", kappa + 1, kappa + p.l + 1)
    )


@each_set
def test_masks_lie_side_by_side(otbn, p):
    stream = random.Random(0).randbytes(2 * 32 * p.z_bits)
    call = take(otbn, p, "take_two_masks", stream, items=2, kappa=255)
    assert call.buffer(0, 2048) == stream.ljust(2048, b"\0")
    assert call.absorbed == hashes("mask_seed", 255, 256)


@pytest.mark.parametrize(("early", "late"), [(0, 1), (3, 0), (4, 4), (5, 26)])
def test_only_what_is_queued_is_absorbed(otbn, early, late):
    data = random.Random(0).randbytes(1024)
    call = Call(otbn("mldsa65"), "absorb_in_two_parts", data, x13=32 * early, x14=32 * late)
    assert call.registers["x10"] == 32 * early
    assert call.absorbed == data[: 32 * (early + late)]
