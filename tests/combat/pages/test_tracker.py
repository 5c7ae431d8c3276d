import pytest

from combat.models import Encounter
from combat.services.enemies import ready_enemies
from tests.combat.skirmish import Skirmish
from tests.visitor import GAMES, Visitor, address, queries


@pytest.mark.django_db
@pytest.mark.parametrize("game", GAMES)
def test_forty_combatants_take_no_more_queries_than_four(game):
    fight = Skirmish(game)
    fight.start(Kael=15, Mira=12, Vex=10, Zorn=5)
    encounter, gm, player = Encounter.objects.get(), Visitor(fight.table.gm), Visitor(fight.table.player)

    def counts():
        pages = (("tracker", encounter), ("table-view", encounter), ("sheet", fight.ids["Kael"]))
        return queries([gm, player], [address(*page) for page in pages])

    with_four = counts()
    enemy = next(iter(ready_enemies(type(fight.table.campaign.rules))))
    for _ in range(2):
        gm.open("add-enemies", encounter).save(enemy=enemy, copies=18, roll="app")

    assert len(fight.order()) == 40
    assert counts() == with_four
    assert with_four[2] <= 15
    assert with_four[5] <= 15


def test_a_player_s_tracker_looks_the_same_when_the_turn_passes_to_someone_hidden(fight, encounter):
    rival = Visitor(fight.table.rival)
    before = rival.visit("tracker", encounter).text

    fight.next_turn()

    assert fight.turn() == (1, "Lurker")
    assert rival.visit("tracker", encounter).text == before
    assert "Lurker" not in before


def test_the_table_view_shows_a_gm_only_what_every_player_may_see(fight, encounter, gm):
    fight.gm.post(f"{fight.sheet('Kael')}damage/", amount=3)

    shared = gm.visit("table-view", encounter)

    assert "Kael The party Hurt" in shared.text
    assert "Wounds" not in shared.text
    assert "Lurker" not in shared.html
    assert "Wounds 3 / " in gm.go(f"{shared.path}{shared.links['As player sees it']}").text


def test_two_devices_that_both_press_next_turn_pass_one_turn(fight, encounter, gm):
    pressed = [gm.press("next-turn", encounter, version=encounter.version).status for _ in range(2)]

    assert pressed == [200, 409]
    assert fight.turn() == (1, "Lurker")


def test_a_sheet_can_follow_the_turn_between_one_player_s_characters(fight, player):
    squire = fight.table.character("Squire", players=[fight.table.player])
    fight.gm.create(f"{fight.url}combatants/", character=squire.id, initiative=1)

    assert "Your turn, with Kael" in player.visit("sheet", squire).text
    assert "<h1>Kael</h1>" in player.go(f"{address('sheet', squire)}?follow").html
