import pytest

from rules.sheet import Talent
from tests.rules.builders import acolyte, worn
from tests.rules.dark_heresy.timing.cast import asked
from tests.rules.dark_heresy.unarmed.brawl import brawl, land, melee


@pytest.mark.parametrize(("damage", "tested"), [(3, []), (4, ["Vex"])])
def test_a_blow_over_the_toughness_bonus_calls_for_a_test_whatever_the_armour(damage, tested):
    fight = land(brawl(vex=acolyte(worn("plate", 8))), 40, damage)

    assert (fight["Vex"].health, asked(fight, "withstand_blow")) == ({}, tested)


@pytest.mark.parametrize(
    ("vex", "talents", "target"),
    [
        ({"t": 38}, (), 38),
        ({"wp": 44}, (), 44),
        ({"unnatural_t": 2, "wp": 39}, (), 40),
        ({"unnatural_t": 2, "wp": 44}, (), 44),
        ({}, (Talent("Lethal Weapon"),), 15),
    ],
)
def test_the_better_of_toughness_and_willpower_is_passed_or_they_tire(vex, talents, target):
    for roll, fatigue in ((target, 0), (target + 1, 1)):
        fight = land(brawl(talents=talents, vex=acolyte(**vex)), 20, 6)
        fight.answer("withstand_blow", roll)

        assert fight["Vex"].taken("fatigue") == fatigue


@pytest.mark.parametrize(
    ("trait", "tested"), [("natural", []), ("lethal_weapon", []), ("fighting_gear", ["Vex"])]
)
def test_natural_and_lethal_weapons_only_wound(trait, tested):
    assert asked(land(brawl(melee("hands", trait)), 40, 9, "hands"), "withstand_blow") == tested
