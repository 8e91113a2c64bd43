"""Bounds on cycle counts, which are deterministic."""

import pytest

from otbn_pqc.bench.campaign import run_campaign

# The most that an operation may take, as a share of the paper's cycles on the same machine.
SHARES = {"ext": 0.41, "extpp": 0.33}


@pytest.mark.parametrize("config", SHARES)
def test_medians_stay_ahead_of_the_paper(config):
    rows = run_campaign(config, "native", iterations=5)
    assert len(rows) == 9
    assert [row for row in rows if row.median_cycles > SHARES[config] * row.paper_cycles] == []
