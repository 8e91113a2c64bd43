"""Prints the tables of ntt.s and multiply.s."""

from collections.abc import Iterable, Iterator

from sw.otbn.crypto.common.twiddles import Ring, Vector, indices

RING = Ring(q=3329, zeta=17, layers=7, lane_bits=16)

# For the layer on each bit: the bits that choose its vector of factors, and those of the lane.
FORWARD = {
    7: ("", "3210"),
    6: ("", "2107"),
    5: ("", "1076"),
    4: ("", "0765"),
    3: ("", "7654"),
    2: ("7", "6543"),
    1: ("76", "5432"),
}
BACKWARD = {
    1: ("", "0432"),
    2: ("", "1043"),
    3: ("", "2104"),
    4: ("", "3210"),
    5: ("4", "3210"),
    6: ("54", "3210"),
    7: ("654", "3210"),
}


def backward() -> Iterator[Vector]:
    q, owed = RING.q, [1] * 256
    for bit, order in BACKWARD.items():
        step = 1 << bit
        for row in indices(*order):
            yield [owed[index + step] * pow(owed[index], -1, q) % q for index in row]
        (inverses,) = RING.inverses(RING.twiddles(bit, [list(range(256))]))
        owed = [owed[i - step] * inverses[i] % q if i & step else owed[i] for i in range(256)]
    for row in indices("7654", "3210"):
        yield [owed[index] * pow(128, -1, q) % q for index in row]


def gamma(index: int) -> int:
    return RING.power(index // 2) ** 2 * RING.zeta % RING.q


def print_table(name: str, vectors: Iterable[Vector]) -> None:
    print(f".section .data.{name}\n.balign 32\n.globl {name}\n.hidden {name}\n{name}:")
    for vector in vectors:
        print("  .2byte", ", ".join(map(str, vector)))


if __name__ == "__main__":
    layers = [RING.twiddles(bit, indices(*order)) for bit, order in FORWARD.items()]
    print_table("forward_zetas", (row for layer in layers for row in layer))
    print_table("backward_zetas", backward())
    print_table("gammas", (list(map(gamma, row)) for row in indices("765", "4321")))
