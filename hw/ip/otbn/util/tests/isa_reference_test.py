from pathlib import Path

from isa_reference import reference

COMMITTED = Path("docs/isa.md").read_text("utf-8")


def test_the_committed_reference_is_fresh():
    assert reference() == COMMITTED, "run ./bazelw run //docs:update_isa"
