"""Whatever play can leave behind, an import must accept."""

import pytest

from combat.models import Encounter
from combat.services.encounters import start_encounter
from tests.campaign.random_play import MOVES as UPKEEP
from tests.campaign.random_play import RandomPlay
from tests.combat.test_random_fights import MOVES, table
from tests.quartermaster.archive.test_writing import there_and_back
from tests.quartermaster.world import rolled_back

__all__ = ["table"]
pytestmark = pytest.mark.django_db


@pytest.mark.sweep
def test_a_campaign_comes_back_equal_at_any_point(table):
    play = RandomPlay(table, seed=1)
    start_encounter(table.actor(), Encounter.objects.get())

    for moves in (MOVES, MOVES, UPKEEP, UPKEEP):
        for _ in range(15):
            play.attempt(play.one(*moves))
        with rolled_back():
            there_and_back(table.campaign, table.outsider)
