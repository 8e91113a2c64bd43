import pytest
from crypto_testing.calls import APPS
from crypto_testing.costs import footprint


@pytest.mark.parametrize("app", APPS)
def test_a_function_brings_its_own_app_and_no_other(app):
    flash_bytes, app_bytes = footprint(app)
    assert list(app_bytes) == [app]
    assert 0 < flash_bytes - app_bytes[app] < 7000
