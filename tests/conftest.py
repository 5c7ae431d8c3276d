import pytest


@pytest.fixture
def table(db):
    """An Inquisitor campaign. `Table.lay("dark_heresy")` sets out another game."""
    from tests.cast import Table  # The rules' tests run without Django.

    return Table.lay()
