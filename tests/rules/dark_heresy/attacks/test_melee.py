import pytest

from rules.dark_heresy.core.pairs import are_engaged, at_reach
from rules.errors import NotAllowed
from tests.rules.dark_heresy.attacks.duel import Duel, blade
from tests.rules.fights import said


def test_a_charge_is_at_plus_20_takes_the_turn_and_engages():
    fight = Duel(blade())
    assert fight.to_hit("charge") == 60

    assert "up to 9 m" in said(fight.act("Kael", "charge", 61, target="Ork"))

    assert are_engaged(fight.scene, fight["Kael"], fight["Ork"])
    with pytest.raises(NotAllowed, match="no Half action"):
        fight.act("Kael", "other_action")


def test_a_charge_with_two_weapons_tests_for_one_hit_with_each():
    fight = Duel(blade(), blade(name="knife"))

    play = fight.act("Kael", "charge", 1, 40, target="Ork", second_weapon="knife", modifier=-20)

    assert play.result["hits"] == 2
    assert fight.waiting() == [("Ork", "evade")] * 2


def test_charging_out_of_a_melee_provokes():
    fight = Duel(blade()).engaged("Kael", "Grot")

    fight.act("Kael", "charge", 99, target="Ork")

    assert fight.waiting() == [("Grot", "opportunity_attack")]


def test_an_attack_of_opportunity_is_a_free_standard_attack_that_can_be_evaded():
    fight = Duel(blade()).engaged("Kael", "Ork")
    fight.act("Kael", "move")

    assert fight.answer("opportunity_attack", 40).result["hit"]

    assert fight.waiting() == [("Kael", "evade")]
    assert not are_engaged(fight.scene, fight["Kael"], fight["Ork"])


def test_a_reach_attack_that_is_played_first_does_not_stop_a_charge():
    fight = Duel(blade("reach"))
    fight.act("Kael", "hold_action", held="attack")
    fight.next_turn()
    fight.next_turn()
    fight.attack(99)

    fight.act("Ork", "charge", 99, target="Kael")

    assert (at_reach(fight.scene, fight["Kael"], fight["Ork"]), fight.waiting()) == (False, [])
