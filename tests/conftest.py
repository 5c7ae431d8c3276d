import gc

import hypothesis
import pytest

# Every property test tries the same examples on every run, however busy the machine is.
hypothesis.settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[hypothesis.HealthCheck.too_slow],
)
hypothesis.settings.load_profile("seeded")
gc.set_threshold(50_000)


def pytest_collection_finish():
    """What has been imported lasts to the end, so the garbage collector need not keep going through it."""
    gc.freeze()


@pytest.fixture
def table(db):
    """An Inquisitor campaign. `Table.lay("dark_heresy")` sets out another game."""
    from tests.cast import Table  # The rules' tests run without Django.

    return Table.lay()
