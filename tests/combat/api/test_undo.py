"""Undo takes away nothing that a later action rested on. Kael is acting, and then come Vex and Mira."""

import pytest

from combat.models import Combatant, Encounter
from tests.combat.skirmish import Skirmish
from tests.visitor import GAMES, nothing_changes

OWN_TURN = {
    "dark_heresy": ("aim", {}),
    "inquisitor": ("declare", {"actions": [{"name": "walk"}]}),
    "wrath_glory": ("move", {}),
}


def punch(fight, who, target):
    return fight.act(fight.gm, who, "attack", target=fight.ids[target], dice=[90])


@pytest.mark.parametrize("game", GAMES)
def test_an_action_is_in_the_way_of_undoing_the_turn_in_which_it_was_taken(db, game):
    fight = Skirmish(game)
    fight.start(Kael=15, Vex=10)
    passed = fight.next_turn()
    action, inputs = OWN_TURN[game]
    acted = fight.act(fight.gm, "Vex", action, **inputs)

    with nothing_changes():
        assert acted["summary"] in fight.undo(passed, expect=409)["detail"]

    fight.undo(acted)
    fight.undo(passed)
    assert fight.turn() == (1, "Kael")


def test_an_attack_cannot_be_had_twice_by_undoing_the_turn(under_way):
    passed = under_way.next_turn()
    attack = punch(under_way, "Vex", "Kael")

    assert attack["summary"] in under_way.undo(passed, expect=409)["detail"]


def test_a_test_by_someone_who_is_not_acting_is_in_nobody_s_way(under_way):
    passed = under_way.next_turn()
    under_way.act(under_way.companion, "Mira", "test", stat="per", dice=[99])

    under_way.undo(passed)

    assert under_way.turn() == (1, "Kael")


def test_an_attack_is_in_the_way_of_undoing_its_target_s_arrival(under_way):
    under_way.add("Zorn", 1)
    arrival = under_way.log()[0]
    gun = under_way.give("Kael", catalogue="autogun", equipped=True)
    shot = under_way.act(under_way.gm, "Kael", "attack", weapon=gun, target=under_way.ids["Zorn"], dice=[90])

    assert shot["summary"] in under_way.undo(arrival, expect=409)["detail"]


def test_a_turn_is_in_the_way_of_undoing_the_move_that_gave_it(under_way):
    under_way.gm.patch(under_way.place("Mira"), position=1)
    moved = under_way.log()[0]
    under_way.next_turn()

    assert "Mira’s turn" in under_way.undo(moved, expect=409)["detail"]


def test_undo_brings_back_no_encounter_past_the_limit(fight):
    fight.gm.delete(fight.url)
    deletion = fight.log()[0]
    Encounter.objects.bulk_create(Encounter(campaign=fight.table.campaign, name="More") for _ in range(2000))

    assert "at most 2,000 encounters" in fight.undo(deletion, expect=409)["detail"]


@pytest.mark.sweep
def test_undo_brings_back_no_combatant_past_the_limit(fight):
    fight.add("Kael")
    fight.gm.delete(fight.place("Kael"))
    removal, vex = fight.log()[0], fight.enlist("Vex")
    for _ in range(5):
        fight.gm.post(f"{fight.url}add-enemies/", character=vex, copies=40)

    assert "at most 200 combatants" in fight.undo(removal, expect=409)["detail"]
    assert Combatant.objects.count() == 200
