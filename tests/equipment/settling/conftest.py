import pytest


@pytest.fixture
def adept(table):
    return table.character("Adept", maintenance_skill="skilled", stats={"sg": 60})


@pytest.fixture
def flamer(table, kael):
    """Fault chance 10%, and power for 2 games."""
    return table.item(kael, catalogue="flamer")


@pytest.fixture
def faulty_gun(table, kael):
    """Fault chance 15%."""
    return table.item(kael, catalogue="boltgun", state="faulty")
