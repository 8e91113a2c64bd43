from random import Random


def test_masks_all_32_bytes(otbn):
    random = Random(0)
    key, message = random.randbytes(32), random.randbytes(32)
    simulator = otbn()
    simulator.write("key", key)
    simulator.write("message", message)
    assert simulator.run().fault is None
    assert simulator.read("message") == bytes(a ^ b for a, b in zip(key, message, strict=True))
