"""The masks, and the entropy behind them."""

import kmac_bench
import pytest

from hw.ip.kmac.dv.tests import drivers as d


def shares(software):
    software.absorb(b"the same message")
    both = software.load(d.STATE_SHARE0, 200), software.load(d.STATE_SHARE1, 200)
    software.command(d.DONE)
    return both


def distance(a, b):
    return int.from_bytes(d.xor(a, b)).bit_count()


@pytest.fixture
def bench():
    """A masked KMAC to which no entropy comes until a test allows it."""
    return kmac_bench.Masked(1, entropy_chance=0)


def test_shares_differ_between_hashes_and_between_seeds(random):
    seen = []
    for seed in range(3):
        software = d.Software(kmac_bench.Masked(seed, entropy_chance=1), random)
        software.configure(d.SHAKE, 128)
        seen += [shares(software) for _ in range(3)]
    (state,) = {d.xor(*pair) for pair in seen}
    assert state[:168] == d.reference("shake_128", b"the same message", 168)
    values = [state, bytes(200), *(share for share, _ in seen)]
    for index, value in enumerate(values):
        for other in values[:index]:
            assert 700 < distance(value, other) < 900  # Five standard deviations.


def test_share_1_of_the_unmasked_core_is_zero(random):
    software = d.Software(kmac_bench.Plain(0, entropy_chance=1), random)
    software.configure(d.SHAKE, 128)
    assert shares(software)[1] == bytes(200)
    assert software.bench.entropy_words == 0


def trivium(state):
    """The key stream, a step at a time as specified. Bit 288 - k of `state` is the cipher's s_k."""
    s = [None] + [state >> 288 - k & 1 for k in range(1, 289)]
    while True:
        t1, t2, t3 = s[66] ^ s[93], s[162] ^ s[177], s[243] ^ s[288]
        yield t1 ^ t2 ^ t3
        t1 ^= s[91] & s[92] ^ s[171]
        t2 ^= s[175] & s[176] ^ s[264]
        t3 ^= s[286] & s[287] ^ s[69]
        s = [None, t3, *s[1:93], t1, *s[94:177], t2, *s[178:288]]


def test_the_masks_are_triviums_and_are_renewed_for_each_use(bench):
    def peek(name):
        (path,) = (path for path in bench.registers() if path.endswith(f"u_prng.{name}"))
        return int.from_bytes(bench.peek(path), "little")

    bench.entropy_chance = 1
    bench.idle(50)
    stream = trivium(peek("state_q"))
    masks = [peek("random_o")]
    bench.configure(d.port_cfg("shake_128", 0))
    for _ in range(130):
        bench.idle(1)
        masks.append(peek("random_o"))
    masks = list(dict.fromkeys(masks))[1:]
    assert len(masks) == 2 + 21 + 2 * 24  # Clearing, padding, and two phases of each round.
    for mask in masks:
        assert mask == sum(next(stream) << bit for bit in range(832)) % 2**800


def test_nothing_is_hashed_before_the_first_seed(bench, port):
    port.absorb("sha3_256", b"abc")
    assert bench.receive() is None
    bench.entropy_chance = 0.02
    assert bench.receive() == d.reference("sha3_256", b"abc")
    assert bench.entropy_words == 9


def test_a_seed_from_software(random):
    def run(seed):
        bench = kmac_bench.Masked(1, entropy_chance=0)
        software = d.Software(bench, random)
        software.configure(d.SHAKE, 128, d.SOFTWARE_MODE | d.ENTROPY_READY)
        for word in seed:
            assert bench.idle_signal == 0x9
            bench.write(d.ENTROPY_SEED, word)
        software.absorb(b"")
        assert software.state(32) == d.reference("shake_128", b"")
        return software.load(d.STATE_SHARE1, 200)

    first = run([0] * 9)
    assert run([0] * 9) == first
    for word in range(9):
        assert 700 < distance(first, run([int(index == word) for index in range(9)])) < 900


def test_reseeding(bench, software, port):
    def words_after_a_hash():
        port.hash("sha3_256", b"", 32)
        bench.configure(d.RELEASE)
        bench.idle(2)
        return bench.entropy_words, bench.read(d.HASH_CNT)

    bench.entropy_chance = 1
    assert [words_after_a_hash() for _ in range(2)] == [(9, 1), (9, 2)]
    software.command(d.ENTROPY_REQ | d.HASH_CNT_CLR)
    software.shadowed(d.THRESHOLD, 3)
    assert [words_after_a_hash() for _ in range(4)] == [(18, 1), (18, 2), (27, 0), (27, 1)]


def test_late_entropy_is_reported_once(bench, software):
    bench.entropy_chance = 1
    bench.write(d.ENTROPY_PERIOD, 20 << 16 | 9)
    bench.idle(300)
    bench.entropy_chance = 0
    software.command(d.ENTROPY_REQ)
    for cycles, error in ((190, d.Error.NONE), (10, d.Error.ENTROPY_TIMEOUT), (2000, d.Error.NONE)):
        bench.idle(cycles)
        assert software.take_error() == error


@pytest.mark.parametrize("mode", [0, 3])
def test_entropy_ready_needs_a_mode(software, mode):
    software.configure(d.SHA3, 256, d.ENTROPY_READY | mode << 16)
    assert software.take_error() == d.Error.ENTROPY_MODE


def test_a_keyed_hash_needs_entropy_ready(software):
    software.configure(d.CSHAKE, 128, d.KMAC_EN | d.EDN_MODE)
    software.command(d.START)
    assert software.take_error() == d.Error.ENTROPY_NOT_READY
    assert software.status() & d.Status.IDLE
