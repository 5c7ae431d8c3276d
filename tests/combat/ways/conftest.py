import pytest

from tests.combat.ways.doors import Doors
from tests.visitor import GAMES

# The quick run tries every way in one game, which is enough to show that each leads to the rule.
FIRST, *THE_REST = GAMES


@pytest.fixture(params=[FIRST, *(pytest.param(game, marks=pytest.mark.sweep) for game in THE_REST)])
def fight(db, request):
    """An encounter that is prepared. Once it starts, Kael acts and then Vex."""
    return Doors(request.param)
