import pytest

from tests.combat.ways.doors import Doors
from tests.visitor import GAMES


@pytest.fixture(params=[pytest.param(game, marks=pytest.mark.sweep) for game in GAMES])
def fight(db, request):
    """An encounter that is prepared. Once it starts, Kael acts and then Vex."""
    return Doors(request.param)
