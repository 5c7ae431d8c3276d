"""Mira has 12 wounds and Toughness bonus 3, so up to 6 is light. Kael has Intelligence and Medicae 40."""

import pytest

from rules.conditions import Condition
from rules.effects import Damage
from rules.errors import NotAllowed
from rules.rest import Rest
from rules.sheet import Status
from tests.rules.builders import DARK_HERESY, acolyte, rolled, talents
from tests.rules.dark_heresy.attacks.duel import Duel, blade, gun
from tests.rules.fights import Fight


def mira(wounds, **more):
    return acolyte(name="Mira", wounds=12, t=35, **{"health": {"wounds": wounds}} | more)


def ward(wounds, **more):
    return Fight(DARK_HERESY, acolyte(name="Kael", int=40, medicae=0), mira(wounds, **more))


def treat(fight, roll):
    return fight.act("Kael", "first_aid", roll, patient="Mira").result


@pytest.mark.parametrize(("wounds", "target"), [(6, 40), (7, 30), (12, 30), (14, 20)])
def test_first_aid_is_harder_for_heavy_and_critical_damage(wounds, target):
    assert treat(ward(wounds), target)["success"]
    assert treat(ward(wounds), target + 1) == {"success": False, "degrees": 1, "healed": 0}


def test_first_aid_heals_the_intelligence_bonus_and_the_degrees():
    fight = ward(10)

    assert treat(fight, 12)["healed"] == 4 + 3
    assert fight["Mira"].taken("wounds") == 3


def test_a_patient_gets_one_attempt_pass_or_fail():
    fight = ward(5)
    treat(fight, 99)

    with pytest.raises(NotAllowed, match="Mira"):
        treat(fight, 1)


@pytest.mark.parametrize(("roll", "left"), [(30, []), (31, ["blood loss"])])
def test_medicae_at_minus_ten_stops_blood_loss(roll, left):
    fight = ward(0, conditions=(Condition("blood loss"),))

    fight.act("Kael", "staunch", roll, patient="Mira")

    assert fight.conditions("Mira") == left


@pytest.mark.parametrize(
    ("wounds", "rest", "healed"),
    [
        (6, Rest(2), 2),
        (6, Rest(1, bed_rest=True), 3),
        (2, Rest(9), 2),
        (7, Rest(6), 0),
        (9, Rest(14), 2),
        (7, Rest(9), 1 + 2),
        (9, Rest(8, bed_rest=True), 3 + 3),
        (14, Rest(70, bed_rest=True), 0),
        (14, Rest(21, bed_rest=True, care=True), 2 + 3),
    ],
)
def test_the_days_heal_by_how_badly_they_are_hurt(wounds, rest, healed):
    assert DARK_HERESY.healing(mira(wounds), rest).healed["wounds"] == healed


def test_the_hardy_always_heal_as_if_lightly_hurt():
    assert DARK_HERESY.healing(mira(14, talents=talents("Hardy")), Rest(3)).healed["wounds"] == 3


def test_some_hours_clear_fatigue_and_heal_nothing():
    tired = mira(0, health={"wounds": 2, "fatigue": 4})

    assert DARK_HERESY.healing(tired, Rest(0)).healed == {"wounds": 0, "fatigue": 4}


def test_fatigue_above_twice_the_limit_kills_unless_it_is_taken_back():
    fight = ward(0)

    statuses = [fight.do(Damage("Mira", "fatigue", each)) and fight["Mira"].status for each in (12, 1, -1)]

    assert statuses == [Status.ACTIVE, Status.DEAD, Status.ACTIVE]


def test_the_blinded_strike_at_minus_thirty_and_shoot_at_minus_forty():
    assert Duel(blade()).given("Kael", "blinded").to_hit() == 40 + 10 - 30
    assert Duel(gun()).given("Kael", "blinded").to_hit() == 40 + 10 - 40


@pytest.mark.parametrize(("roll", "passes"), [(40, True), (41, False)])
def test_subtlety_is_tested_like_a_characteristic(roll, passes):
    assert DARK_HERESY.counter_test("Subtlety", 50, -10).roll(rolled(roll), "Subtlety").success == passes


@pytest.mark.parametrize("wounds", [7, 14])
def test_first_aid_on_the_hardy_is_as_easy_as_for_light_damage(wounds):
    assert treat(ward(wounds, talents=talents("Hardy")), 40)["success"]
    assert not treat(ward(wounds, talents=talents("Hardy")), 41)["success"]
