import pytest

from sw.otbn.crypto.mlkem.tests.kernel_set import NATURAL, KernelSet
from sw.otbn.crypto.mlkem.tests.standard import noise

BATCH = 64


class TestVector(KernelSet):
    # From the table in kernels.inc.
    TIME = tuple(word // 4 * 64 + 4 * lane + word % 4 for word in range(16) for lane in range(16))
    PAIRED = tuple(
        word // 2 * 32 + lane % 2 * 16 + lane // 2 * 2 + word % 2
        for word in range(16)
        for lane in range(16)
    )
    DECODED = NATURAL
    R = 1 << 16
    SCALE = R // 128

    def entry_stream(self, candidates):
        return candidates + [1] * (-len(candidates) % BATCH)

    @pytest.mark.parametrize(
        ("kernel", "k", "operand", "size"),
        [
            ("encode_12", 3, 1, 0),
            ("encode_12_and_hash", 3, 1, 384),
            ("decode_12", 3, 0, 0),
            ("decode_12_and_hash", 3, 0, 384),
            ("decompress_u_and_hash", 3, 0, 320),
            ("decompress_u_and_hash", 4, 0, 352),
            ("subtract_from_v_and_hash", 3, 0, 128),
            ("subtract_from_v_and_hash", 4, 0, 160),
        ],
    )
    def test_what_the_running_hash_absorbs(self, kernel, k, operand, size):
        buffers = noise(0, 512), noise(1, 512)
        assert self.call(kernel, *buffers, k=k).absorbed == buffers[operand][:size]

    # Table 5 of "Towards ML-KEM & ML-DSA on OpenTitan", whose kernels go from memory to memory.
    @pytest.mark.parametrize(
        ("kernel", "config", "paper"),
        [
            ("ntt", "ext", 1000),
            ("ntt", "extpp", 384),
            ("inverse_ntt", "ext", 1096),
            ("inverse_ntt", "extpp", 392),
            ("multiply_ntts", "ext", 724),
            ("multiply_ntts", "extpp", 284),
        ],
    )
    def test_cycles_with_load_and_store(self, kernel, config, paper):
        steps = ("poly_load", kernel, "poly_store")
        assert sum(self.call(step, bytes(512), config=config).cycles for step in steps) <= paper
