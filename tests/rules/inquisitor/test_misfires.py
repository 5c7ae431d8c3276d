from fractions import Fraction

import pytest

from rules.effects import SetState
from rules.errors import NotAllowed
from rules.gear import Kind, State
from tests.rules.builders import INQUISITOR, agent, item, worn
from tests.rules.fights import Fight, heard
from tests.rules.inquisitor.skirmish import (
    CHEST,
    GOES_WRONG,
    before_rolling,
    declare,
    duel,
    fail,
    force_field,
    grenade,
    perform,
    plasma,
)


@pytest.mark.parametrize("d6", [1, 2])
def test_a_plasma_weapon_explodes_into_the_firing_arm_with_its_own_damage(d6):
    fight = duel(plasma())
    fail(fight, "shoot", d6, 2, 3, 3)

    assert fight.item("plasma").state == State.DESTROYED
    assert fight["Vex"].health == {"injury": 9, "right_arm": 2}


@pytest.mark.parametrize("d6", [3, 4])
def test_an_overheated_plasma_weapon_is_dropped_and_burns_for_2d6(d6):
    fight = duel(plasma())
    fail(fight, "shoot", d6, 2, 3, 7, arm="left_arm")

    assert fight.item("plasma").hindrances == {"dropped", "too_hot"}
    assert fight["Vex"].health == {"injury": 5, "left_arm": 1}


@pytest.mark.parametrize("d6", [5, 6])
def test_a_mild_misfire_only_drops_the_weapon(d6):
    fight = duel(plasma())
    fail(fight, "shoot", d6)

    assert (fight.item("plasma").hindrances, fight.item("plasma").state) == ({"dropped"}, State.WORKING)
    assert fight["Vex"].health == {}


def test_a_misfire_fires_no_shot_but_uses_the_weapon():
    fight = duel(plasma())
    fail(fight, "shoot", 6, target="Brute")

    assert (fight.item("plasma").charges_left, fight.item("plasma").used) == (6, True)
    assert fight["Brute"].health == {}


def test_armour_softens_a_misfire_and_a_force_field_does_not():
    fight = duel(plasma(), worn("sleeve", 4, ["right_arm"]), force_field())
    fail(fight, "shoot", 3, 4, 3, 1)

    assert (fight["Vex"].taken("injury"), fight.waiting()) == (3, [])


def test_a_bad_explosion_calls_for_a_system_shock_test():
    fight = duel(plasma())
    fail(fight, "shoot", 1, 3, 3, 3)

    assert fight.waiting() == [("Vex", "system_shock")]


def test_a_plasma_weapon_with_no_profile_misfires_outside_an_encounter():
    fight = Fight(INQUISITOR, agent(item("relic", Kind.WEAPON, traits=["plasma"])))
    fail(fight, ("shoot", "relic"), 1, 2, 2)

    assert (fight.item("relic").state, fight["Vex"].taken("injury")) == (State.DESTROYED, 4)


def test_a_weapon_that_was_destroyed_meanwhile_cannot_misfire():
    fight = duel(plasma())
    declare(fight, "shoot", dice=GOES_WRONG)
    fight.do(SetState("plasma", State.DESTROYED))

    assert perform(fight).result == {"action": "shoot", "status": "fails"}


@pytest.mark.parametrize(("gear", "action"), [(plasma(), "shoot"), (grenade(), "throw_grenade")])
def test_each_of_the_three_mishaps_is_as_likely_as_the_others(gear, action):
    fight = duel(gear)
    declare(fight, action, dice=GOES_WRONG)

    assert list(before_rolling(fight, "perform").chances.values()) == [Fraction(1, 3)] * 3


def test_a_rival_sees_a_misfire_but_not_the_weapon_or_the_numbers():
    play = fail(duel(plasma()), "shoot", 3, 4, 3, 1)

    assert heard(play.summaries + play.lines, "enemies") == [
        "Vex’s weapon overheats and is dropped.",
        "Vex is injured in the right arm.",
    ]


@pytest.mark.parametrize("d6", [1, 2])
def test_a_fumbled_grenade_explodes_on_the_thrower(d6):
    fight = duel(grenade())
    fail(fight, "throw_grenade", d6, CHEST, 3, 4)

    assert fight["Vex"].health == {"injury": 7, "chest": 2}
    assert fight.waiting() == [("Vex", "blast")]


@pytest.mark.parametrize("d6", [3, 4])
def test_a_stray_grenade_lands_d10_yards_off_at_a_d12_hour(d6):
    fight = duel(grenade())
    play = fail(fight, "throw_grenade", d6, 7, 11)

    assert (play.result["yards"], play.result["direction"]) == (7, 11)
    assert (fight["Vex"].health, fight.waiting()) == ({}, [("Vex", "blast")])


@pytest.mark.parametrize("d6", [5, 6])
def test_a_dud_does_nothing(d6):
    fight = duel(grenade())
    fail(fight, "throw_grenade", d6)

    assert (fight["Vex"].health, fight.waiting()) == ({}, [])


@pytest.mark.parametrize("dice", [(1, CHEST, 1, 1), (3, 1, 1), (5,)])
def test_a_fumbled_grenade_is_spent_whatever_becomes_of_it(dice):
    fight = Fight(INQUISITOR, agent(grenade()))
    fail(fight, "throw_grenade", *dice)

    with pytest.raises(NotAllowed, match="grenade is used up"):
        declare(fight, "throw_grenade")
