import pytest
from crypto_testing.firmware import Firmware


@pytest.fixture
def firmware():
    return Firmware()
