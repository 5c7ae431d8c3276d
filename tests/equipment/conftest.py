import pytest


@pytest.fixture
def kael(table):
    """The player's character: unskilled, with Sagacity 60."""
    return table.character("Kael", players=[table.player], stats={"sg": 60})


@pytest.fixture
def mira(table):
    return table.character("Mira", players=[table.companion])


@pytest.fixture
def vex(table):
    return table.character("Vex", players=[table.rival], side=table.rivals)


@pytest.fixture
def plasma(table, kael):
    """Fault chance 25%, and power for 3 games."""
    return table.item(kael, catalogue="plasma-pistol")


@pytest.fixture
def toolkit(table):
    return table.item(table.party, catalogue="toolkit")
