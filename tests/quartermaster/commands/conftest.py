import pytest

from tests.servers import Installation


@pytest.fixture
def installation(tmp_path):
    with Installation.empty(tmp_path) as installation:
        yield installation
