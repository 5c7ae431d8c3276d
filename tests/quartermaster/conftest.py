import pytest

from tests.quartermaster.world import build, rolled_back


@pytest.fixture(scope="module")
def lasting_world(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), rolled_back():
        yield build()


@pytest.fixture
def world(lasting_world, db):
    """Built once for a whole file, since each test is rolled back."""
    return lasting_world
