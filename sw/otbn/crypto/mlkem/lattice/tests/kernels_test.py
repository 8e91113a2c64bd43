import pytest

from sw.otbn.crypto.mlkem.tests.kernel_set import NATURAL, ONE, KernelSet
from sw.otbn.crypto.mlkem.tests.standard import Q, byte_encode, draw, noise

GROUP = 16
THREE_BLOCKS = 336


class TestLattice(KernelSet):
    # From the table in kernels.inc.
    TIME = NATURAL
    PAIRED = DECODED = tuple(
        word // 2 * 32 + 2 * lane + word % 2 for word in range(16) for lane in range(16)
    )

    def entry_stream(self, candidates):
        if len(candidates) <= THREE_BLOCKS:
            return byte_encode(candidates + [1] * (THREE_BLOCKS - len(candidates)), 12)
        twice = candidates[:THREE_BLOCKS] + candidates
        return byte_encode(twice + [1] * (-len(candidates) % GROUP), 12)

    @pytest.mark.parametrize(
        ("long_entry", "nonces"), [(0, [768, 769, 768, 769, 7]), (1, [768, 769, 7, 769, 7])]
    )
    def test_an_entry_that_falls_short_restarts_its_hash_and_the_next(self, long_entry, nonces):
        seed, rho = noise(1, 32), noise(2, 32)
        entries = [draw(0), draw(1)]
        entries[long_entry][:0] = [Q] * (THREE_BLOCKS - 255)
        memory = {"noise_seed": seed, "rho": rho}
        call = self.row("row_product", entries, self.factors([ONE, ONE]), memory=memory)
        hashes = ((seed if n < 256 else rho) + n.to_bytes(32, "little") for n in [5, 6, *nonces])
        assert call.absorbed == b"".join(hashes)

    @pytest.mark.parametrize(
        ("kernel", "most"),
        [
            ("ntt", 71),
            ("inverse_ntt", 118),
            ("prepare_factor", 42),
            ("dot_product", 223),
            ("compress_u", 91),
            ("decompress_u_and_hash", 84),
            ("encode_12", 46),
        ],
    )
    def test_cycles(self, kernel, most):
        call = self.call(kernel, bytes(3 * 768), bytes(3 * 512))
        assert call.simulator.statistics.by_label[kernel].cycles <= most
