import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from otbn_isa import InputError


def result_of(simulator):
    assert simulator.run().fault is None
    return int.from_bytes(simulator.read("result"), "little")


@settings(derandomize=True, database=None, deadline=None, max_examples=10)
@given(operand=st.integers(0, 1 << 31))
def test_transitive_libraries_headers_and_options_reach_a_binary(otbn, operand):
    simulator = otbn("main")
    simulator.write("operand", operand.to_bytes(4, "little"))
    assert result_of(simulator) == operand + 2 + 0x30 + 0x10


def test_srcs_become_a_program_named_after_the_test(otbn):
    assert result_of(otbn("py_rule_test")) == 0x11223300 + 2 + 0x50 + 0x10


def test_own_object_comes_first_then_deps_and_unused_sections_go(otbn):
    symbols = otbn("main").program.symbols
    assert 0 < symbols["add_twice"].address < symbols["increment"].address
    assert "unused" not in symbols


def test_simulators_are_fresh_and_programs_are_shared(otbn):
    first, second = otbn("main"), otbn("main")
    first.run()
    assert not second.done
    assert first.program is second.program


def test_a_binary_runs_on_its_own_configuration_unless_told(otbn):
    ext, extpp = otbn("ext/multiply"), otbn("ext/multiply", config="extpp", backend="python")
    assert ext.run().cycles - extpp.run().cycles == 3
    assert ext.registers["w2"] == extpp.registers["w2"] == 49


@pytest.mark.parametrize("name", [None, "multiply", "missing"])
def test_an_ambiguous_or_unknown_name_lists_the_programs(otbn, name):
    with pytest.raises(InputError, match="ext/multiply, extpp/multiply"):
        otbn(name)
