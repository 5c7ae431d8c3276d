import pytest

from combat.models import Encounter, Prompt
from tests.combat.skirmish import Skirmish
from tests.visitor import Visitor


@pytest.fixture
def fight(db):
    """Kael is acting. The Lurker, who is hidden, comes next."""
    fight = Skirmish()
    fight.enlist("Kael", stats={"ag": 42})
    fight.enlist("Lurker", hidden=True)
    fight.start(Kael=15, Lurker=12, Vex=10)
    return fight


@pytest.fixture
def encounter(fight):
    return Encounter.objects.get()


@pytest.fixture
def gm(fight):
    return Visitor(fight.table.gm)


@pytest.fixture
def player(fight):
    return Visitor(fight.table.player)


@pytest.fixture
def hit(fight):
    """Vex has to decide whether to dodge."""
    fight.act(fight.player, "Kael", "attack", target=fight.ids["Vex"], dice=[5])
    return Prompt.objects.get()
