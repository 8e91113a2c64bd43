"""Prints the tables of transform.inc."""

from sw.otbn.crypto.common.twiddles import Ring, Vector, indices, print_table

RING = Ring(q=8380417, zeta=1753, layers=8, lane_bits=32)

# For the layer on each bit: the bits that choose its vector of factors, and those of the lane.
FORWARD = {
    6: ("", "210"),
    5: ("", "106"),
    4: ("", "065"),
    3: ("", "654"),
    2: ("3", "654"),
    1: ("63", "542"),
    0: ("653", "421"),
}
BACKWARD = {
    0: ("", "321"),
    1: ("", "032"),
    2: ("", "103"),
    3: ("", "210"),
    4: ("3", "210"),
    5: ("43", "210"),
    6: ("543", "210"),
}


def forward() -> list[Vector]:
    return RING.twiddles(7, indices("", "210")) + [
        row
        for half in (0, 128)
        for bit, places in FORWARD.items()
        for row in RING.twiddles(bit, indices(*places, fixed=half))
    ]


def backward() -> list[Vector]:
    def over_zeta_to(exponent: int) -> int:
        return pow(RING.zeta, -exponent, RING.q)

    cyclic = [
        [over_zeta_to(index % 2**bit << 8 - bit) for index in row]
        for bit, places in BACKWARD.items()
        for row in indices(*places)
    ]
    last = [
        [over_zeta_to(times * index) * pow(256, -1, RING.q) % RING.q for index in row]
        for row in indices("6543", "210")
        for times in (1, 3)
    ]
    return [*cyclic, [over_zeta_to(128)] * 8, *last]


if __name__ == "__main__":
    print_table("forward_zetas", forward(), RING.lane_bits)
    print_table("backward_zetas", backward(), RING.lane_bits)
