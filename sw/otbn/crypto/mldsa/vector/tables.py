"""Prints the tables of ntt.s."""

from sw.otbn.crypto.common.twiddles import Ring, Vector, indices

RING = Ring(q=8380417, zeta=1753, layers=8, lane_bits=32)

# For the layer on each bit: the bits that choose its vector of factors, and those of the lane.
LAYERS_OF_A_HALF = {
    6: ("", "543"),
    5: ("", "643"),
    4: ("", "653"),
    3: ("", "654"),
    2: ("3", "654"),
    1: ("36", "254"),
    0: ("365", "214"),
}


def both_halves(bits: list[int]) -> list[Vector]:
    return [
        row
        for half in (0, 128)
        for bit in bits
        for row in RING.twiddles(bit, indices(*LAYERS_OF_A_HALF[bit], fixed=half))
    ]


if __name__ == "__main__":
    first, bits = RING.twiddles(7, indices("", "543")), list(LAYERS_OF_A_HALF)
    *earlier, last = RING.inverses(both_halves(bits[::-1]) + first)
    RING.print_table("forward_zetas", first + both_halves(bits))
    RING.print_table("backward_zetas", [*earlier, RING.scaled(last), last])
