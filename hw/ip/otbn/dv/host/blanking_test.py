"""An instruction's operands reach the units that it uses, and no others."""

import pytest

OPERANDS = {
    "port a": "wa",
    "port b": "wb",
    "shifter": "u_alu_bignum.shifted",
    "adder": "u_alu_bignum.x_a",
    "modulus adder": "u_alu_bignum.y_a",
    "logic": "u_alu_bignum.logic_a",
    "transposer": "u_alu_bignum.gen_vector.trn_a",
    "multiplier": "u_mac.a",
    "accumulator": "u_mac.sum",
    "reduction": "u_mac.gen_vector.u_vector.final_c",
    "store": "u_lsu.wide_wdata",
    "load": "u_lsu.wide_rdata_o",
}
BOTH = {"port a", "port b"}


@pytest.mark.parametrize(
    ("instruction", "active"),
    [
        ("add x4, x2, x3", set()),
        ("bn.mov w4, w2", {"port a"}),
        ("bn.add w4, w2, w3", BOTH | {"shifter", "adder"}),
        ("bn.addvm.8S w4, w2, w3", BOTH | {"shifter", "adder", "modulus adder"}),
        ("bn.xor w4, w2, w3", BOTH | {"shifter", "logic"}),
        ("bn.shv.8S w4, w3 >> 1", {"port b", "shifter"}),
        ("bn.trn1.8S w4, w2, w3", BOTH | {"transposer"}),
        ("bn.mulqacc w2.0, w3.0, 0", BOTH | {"multiplier", "accumulator"}),
        ("bn.mulv.8S w4, w2, w3", BOTH | {"multiplier"}),
        ("bn.mulvm.8S w4, w2, w3", BOTH | {"multiplier", "reduction"}),
        ("bn.sid x2, 0(x0)", {"port a", "store"}),
        ("bn.lid x3, 0(x0)", {"load"}),
    ],
)
def test_idle_units_see_zeros(otbn, instruction, active):
    """The wide registers hold the random values of the last wipe."""
    otbn.start(f"li x2, 2; li x3, 3; bn.sid x2, 0(x0); loopi 1000, 1; {instruction}; ecall")
    otbn.chip.tick(500)
    seen = set()
    for _ in range(24):
        otbn.chip.tick(1)
        seen |= {unit for unit, path in OPERANDS.items() if any(otbn.peek(f"u_core.{path}"))}
    assert seen == active
