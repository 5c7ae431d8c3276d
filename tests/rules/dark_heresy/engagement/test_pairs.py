import pytest

from rules.combat import turns
from rules.conditions import Condition
from rules.effects import AddCondition, EndCondition
from tests.rules.dark_heresy.engagement.melee import (
    MISS,
    RIFLE,
    SPEAR,
    SWORD,
    at_spear_point,
    engaged,
    surrounded,
)
from tests.rules.dark_heresy.timing.cast import buttons, shown, skirmish, weapon
from tests.rules.fights import heard


@pytest.mark.parametrize(
    ("arm", "pairs"), [(SWORD, {"Vex": "adjacent"}), (SPEAR, {"Vex": "reach"}), (RIFLE, {})]
)
def test_a_melee_attack_engages_even_if_it_misses_and_a_shot_does_not(arm, pairs):
    fight = skirmish(arm)
    fight.act("Kael", "attack", MISS, weapon=arm.id, target="Vex")

    assert engaged(fight) == pairs


@pytest.mark.parametrize("pace", ["half", "full"])
def test_anyone_can_declare_an_engagement_after_a_move_but_only_a_reach_weapon_from_outside(pace):
    fight = skirmish(RIFLE)
    fight.act("Kael", "move", pace=pace, engage="Vex", at_reach=True)

    assert engaged(fight, "Vex") == {"Kael": "adjacent"}


def test_attacking_someone_new_adds_a_pair_and_keeps_the_old():
    fight = skirmish(SWORD)
    fight.act("Kael", "move", engage="Vex")
    fight.act("Kael", "attack", MISS, target="Grull")

    assert "Engaged with Vex, Grull" in shown(fight, "Kael", publicly=True)
    assert engaged(fight, "Vex") == {"Kael": "adjacent"}
    assert fight.prompts == []


def test_an_adjacent_pair_never_lapses():
    fight = surrounded()
    fight.next_round()
    fight.next_round()

    assert engaged(fight) == {"Vex": "adjacent", "Grull": "adjacent"}


def test_an_engagement_at_reach_lapses_as_the_engagers_next_turn_ends():
    fight = at_spear_point()
    assert "Keep Vex at reach" not in buttons(fight, "Kael")
    fight.next_round()

    assert "Engaged with Vex (at reach)" in shown(fight, "Kael")
    assert buttons(fight, "Kael")["Keep Vex at reach"] == "keep_at_reach"
    fight.next_turn()
    assert (engaged(fight), fight.prompts) == ({}, [])


@pytest.mark.parametrize(("action", "dice"), [("keep_at_reach", []), ("attack", [MISS])])
def test_an_attack_or_a_new_declaration_keeps_it_for_one_more_round(action, dice):
    fight = at_spear_point()
    fight.next_round()
    fight.act("Kael", action, *dice, target="Vex")
    fight.next_round()

    assert (engaged(fight), fight.prompts) == ({"Vex": "reach"}, [])
    fight.next_turn()
    assert engaged(fight) == {}


def test_an_attack_by_the_one_held_off_keeps_it_up_too():
    fight = skirmish(SPEAR, vex=[weapon("pike", "melee", "reach")])
    fight.act("Kael", "move", engage="Vex", at_reach=True)
    fight.next_turn()
    fight.act("Vex", "attack", MISS, target="Kael")
    fight.next_round()

    assert engaged(fight) == {"Vex": "reach"}


def test_someone_who_is_knocked_out_is_not_back_in_the_melee_when_they_come_round():
    fight = surrounded()
    fight.do(AddCondition("Vex", Condition("unconscious")))
    assert list(engaged(fight)) == ["Grull"]

    fight.next_turn()
    fight.do(EndCondition("Vex", "unconscious"))
    assert list(engaged(fight)) == ["Grull"]


def test_leaving_the_fight_ends_their_engagements():
    fight = surrounded()
    fight.run(lambda play: turns.leave(play, fight["Vex"]))

    assert list(engaged(fight)) == ["Grull"]


def test_a_fall_ends_engagements_and_provokes_nothing():
    fight = surrounded()
    fight.act("Kael", "fall", metres=4)

    assert (engaged(fight), fight.prompts) == ({}, [])


def test_an_engagement_with_someone_hidden_is_the_gms_secret():
    fight = skirmish(hidden=True)
    fight.next_turn()
    play = fight.act("Vex", "move", engage="Kael")

    assert heard(play.lines, "party") == []
    assert not any("Engaged" in each for each in shown(fight, "Kael"))
    assert "Engaged with Kael" in shown(fight, "Vex")
