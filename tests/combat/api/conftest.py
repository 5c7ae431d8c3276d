import pytest

from tests.combat.skirmish import Skirmish


@pytest.fixture
def fight(db):
    """A Dark Heresy encounter, prepared and empty."""
    return Skirmish()


@pytest.fixture
def under_way(fight):
    """Kael is acting, and then come Vex and Mira."""
    fight.start(Kael=15, Vex=10, Mira=5)
    return fight
