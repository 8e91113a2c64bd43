"""The pytest plugin behind otbn_sim_py_test."""

import pytest

from rules.otbn_testing.programs import Programs


@pytest.fixture(scope="session")  # Hypothesis refuses a fixture that lasts for one test.
def otbn() -> Programs:
    return Programs()
