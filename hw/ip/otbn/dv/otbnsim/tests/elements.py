"""For tests of instructions that see a wide register as signed elements."""


def join(elements, w):
    return sum(element % 2**w << w * k for k, element in enumerate(elements))


def elements(random, w, q=7):
    top = 2 ** (w - 1)
    half = min(q // 2, top - 1)
    edges = [0, 1, -1, half, -half, top - 1, -top]
    return [
        random.choice((*edges, random.randint(-half, half), random.randrange(-top, top)))
        for _ in range(256 // w)
    ]


def execute(simulator, index, **registers):
    """The registers that instruction `index` changes, in its one cycle."""
    for name, value in registers.items():
        simulator.set_register(name, value)
    simulator.jump(4 * index)
    before, cycles = simulator.registers, simulator.cycles
    simulator.step()
    assert simulator.cycles == cycles + 1
    return dict(simulator.registers.items() - before.items())
