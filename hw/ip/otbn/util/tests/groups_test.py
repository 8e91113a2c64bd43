import pytest

from otbn_isa import InputError
from otbn_isa.groups import read_stretches


def test_a_group_lasts_until_the_next_or_the_end_of_its_section(build):
    app = build(
        "nop | .group one | li x2, 0x12345 | .data | .word 0 | .text | nop | .GROUP two | ecall",
        "ret",
    )
    assert read_stretches(app.elf) == [(4, 12, "one"), (16, 4, "two")]
    assert app.words == build("nop | li x2, 0x12345 | nop | ecall | ret").words
    assert not app.warnings


def test_a_macro_restores_the_group_of_its_caller(build):
    app = build(
        ".macro inner name | .pushgroup \\name | nop | .popgroup | .endm | "
        ".macro outer | .pushgroup two | inner three | nop | .popgroup | .endm | "
        "inner zero | nop | .group one | loopi 2 | outer | endloop | ecall"
    )
    groups = [group for _, size, group in read_stretches(app.elf) for _ in range(size // 4)]
    assert groups == ["zero", "other", "one", "three", "two", "one"]


@pytest.mark.parametrize(("gc", "groups"), [(True, ["used"]), (False, ["unused", "used"])])
def test_records_go_with_their_section(build, gc, groups):
    app = build(
        ".section .text.start | jal x1, f | ecall | .section .text.g | .group unused | ret | "
        ".section .text.f | f: .group used | ret",
        gc_sections=gc,
    )
    stretches = read_stretches(app.elf)
    assert [stretch.group for stretch in stretches] == groups
    assert stretches[-1].address == app.symbols["f"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (".group | ecall", "expected `.group name`"),
        (".pushgroup a, b | ecall", "expected `.pushgroup name`"),
        (".popgroup a | ecall", "takes no operands"),
        (".popgroup | ecall", "without a .pushgroup"),
        (".pushgroup a | ecall", "without a .popgroup"),
        (".data; .group a | .text | ecall", "holds no code"),
    ],
)
def test_refused(build, text, message):
    with pytest.raises(InputError, match=f"a.s:1: error: .*{message}"):
        build(text)
