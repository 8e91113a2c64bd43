"""Prints the twiddle factors of ntt.s and multiply.s, in Montgomery form."""

from collections.abc import Iterable

Q = 3329
ZETA = 17
R = 1 << 16
LANES = range(16)


def bit_reversed(value: int) -> int:
    return int(f"{value:07b}"[::-1], 2)


def layer_vectors(layer: int, sign: int) -> list[list[int]]:
    """Layer 0 is the first. The lane holds a block's upper four bits, the vector any others."""
    vectors = max(1, (1 << layer) // len(LANES))
    blocks = [[(lane << layer) // len(LANES) + low for lane in LANES] for low in range(vectors)]
    return [[pow(ZETA, sign * bit_reversed((1 << layer) + b), Q) for b in row] for row in blocks]


def backward_vectors() -> list[list[int]]:
    """The last layer comes twice: with the final scaling, and without."""
    *earlier, last = [row for layer in reversed(range(7)) for row in layer_vectors(layer, -1)]
    scale = R // 128
    return [*earlier, [scale, scale * last[0], *[0] * 14], last]


def gamma_vectors() -> list[list[int]]:
    """In paired order, bit 0 of the lane is bit 3 of the linear polynomial's number."""
    numbers = [[16 * pair + 8 * (lane % 2) + lane // 2 for lane in LANES] for pair in range(8)]
    return [[pow(ZETA, 2 * bit_reversed(number) + 1, Q) for number in row] for row in numbers]


def print_table(name: str, vectors: Iterable[list[int]]) -> None:
    print(f".section .data.{name}\n.balign 32\n.globl {name}\n.hidden {name}\n{name}:")
    for vector in vectors:
        print("  .half", ", ".join(str(value * R % Q) for value in vector))


if __name__ == "__main__":
    print_table("forward_zetas", (row for layer in range(7) for row in layer_vectors(layer, 1)))
    print_table("backward_zetas", backward_vectors())
    print_table("gammas", gamma_vectors())
