import pytest

from rules.gear import State
from tests.rules.builders import acolyte, worn
from tests.rules.dark_heresy.unarmed.brawl import brawl, land, melee

POWER_SWORD = melee("power sword", "power_field")


def parried(*gear, weapon="unarmed", guard=POWER_SWORD, dice=(), **kael):
    fight = brawl(*gear, vex=acolyte(guard), **kael)
    fight.act("Kael", "attack", 40, weapon=weapon, target="Vex")
    fight.answer("evade", 1, *dice, how=guard.id)
    return fight


@pytest.mark.parametrize(("die", "wounds"), [(2, 0), (3, 1), (6, 4), (9, 4)])
def test_a_fist_does_a_d10_capped_at_six_less_three_with_the_strength_bonus(die, wounds):
    assert land(brawl(s=40), 40, die)["Vex"].taken("wounds") == wounds


@pytest.mark.parametrize(
    ("gear", "how", "target"),
    [
        ((), "unarmed", 10),
        ((melee("claws", "natural"),), "claws", 10),
        ((melee("knuckles", "fighting_gear"),), "knuckles", 30),
        ((melee("knuckles", "fighting_gear", equipped=False),), "unarmed", 10),
    ],
)
def test_parrying_unarmed_is_at_twenty_less_without_fighting_gear(gear, how, target):
    for roll, hits in ((target, 0), (target + 1, 1)):
        fight = brawl(vex=acolyte(*gear, parry=0))
        fight.act("Kael", "attack", 40, weapon="unarmed", target="Vex")

        assert fight.answer("evade", roll, how=how).result["hits"] == hits


@pytest.mark.parametrize(("die", "armour", "wounds"), [(9, 0, 3), (8, 0, 2), (9, 2, 1), (4, 0, 0)])
def test_a_power_field_burns_a_bare_hand_for_half_a_d10_less_armour_and_toughness(die, armour, wounds):
    assert parried(worn("coat", armour), t=20, dice=[die])["Kael"].taken("wounds") == wounds


def test_it_burns_claws_too():
    assert parried(melee("claws", "natural"), weapon="claws", dice=[10])["Kael"].taken("wounds") == 2


def test_an_ordinary_sword_burns_nobody():
    assert parried(guard=melee("sword"))["Kael"].health == {}


@pytest.mark.parametrize("weapon", ["knuckles", "unarmed"])
@pytest.mark.parametrize(("roll", "destroyed"), [(25, False), (26, True)])
def test_fighting_gear_spares_the_hand_and_is_destroyed_from_26(weapon, roll, destroyed):
    fight = parried(melee("knuckles", "fighting_gear"), weapon=weapon, dice=[roll])

    assert (fight["Kael"].health, fight.item("knuckles").state == State.DESTROYED) == ({}, destroyed)


@pytest.mark.parametrize("trait", ["power_field", "force"])
def test_powered_and_force_gear_is_at_no_risk(trait):
    fight = parried(melee("gauntlet", "fighting_gear", trait), weapon="gauntlet")

    assert (fight["Kael"].health, fight.item("gauntlet").usable) == ({}, True)
