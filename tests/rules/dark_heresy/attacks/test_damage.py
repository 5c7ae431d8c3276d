import pytest

from rules.sheet import Talent
from tests.rules.builders import acolyte, worn
from tests.rules.dark_heresy.attacks.duel import Duel, blade, grenade, gun
from tests.rules.fights import said

BODY, HEAD, LEG = 15, 10, 18


def ork(*gear, **stats):
    return acolyte(*gear, name="Ork", **stats)


@pytest.mark.parametrize(("penetration", "wounds"), [(0, 4), (2, 6), (4, 8), (9, 8)])
def test_penetration_cuts_armour_but_not_toughness(penetration, wounds):
    fight = Duel(gun(penetration=penetration), ork=ork(worn("flak", 4))).spent()

    fight.attack(BODY, 8)

    assert fight.wounds() == wounds


def test_only_armour_on_the_location_counts():
    fight = Duel(gun(), ork=ork(worn("vest", 4, ["body"]))).spent()

    fight.attack(HEAD, 8)

    assert fight.wounds() == 8


def test_a_called_shot_lands_where_it_was_aimed():
    fight = Duel(gun(), ork=ork(worn("vest", 4, ["body"]))).spent()

    assert "Ork, left leg: 11 damage" in said(fight.attack(BODY, 8, mode="called_shot", location="left_leg"))


def test_strength_bonus_is_added_in_melee():
    fight = Duel(blade(), s=52).spent()

    fight.attack(BODY, 4)

    assert fight.wounds() == 4 + 5 - 3


def test_each_hit_of_a_burst_rolls_its_own_damage():
    fight = Duel(gun(), ork=ork(wounds=30)).spent()

    fight.attack(BODY, 2, 4, 6, mode="full_auto")

    assert fight.wounds() == 2 + 4 + 6


@pytest.mark.parametrize(("wounds", "critical"), [(8, ""), (6, "2 critical damage")])
def test_damage_past_their_wounds_is_critical(wounds, critical):
    working = said(Duel(gun(), ork=ork(wounds=wounds)).spent().attack(BODY, 8))

    assert critical in working
    assert ("critical" in working) == bool(critical)


def test_primitive_caps_each_die():
    fight = Duel(gun(damage="2d10", primitive=7)).spent()

    fight.attack(BODY, 9, 6)

    assert fight.wounds() == 7 + 6 - 3


def test_tearing_rolls_one_more_die_and_drops_the_lowest():
    fight = Duel(gun("tearing")).spent()

    fight.attack(BODY, 2, 7)

    assert fight.wounds() == 7


@pytest.mark.parametrize(("talents", "wounds"), [((), 10), ((Talent("Mighty Shot"),), 12)])
def test_a_natural_10_reports_a_d5_critical_whatever_the_talents(talents, wounds):
    fight = Duel(gun(), talents=talents).spent()

    assert "critical effect 4" in said(fight.attack(BODY, 10, 4))
    assert fight.wounds() == wounds


def test_a_natural_10_that_gets_nothing_through_deals_1():
    fight = Duel(gun(primitive=5), ork=ork(worn("plate", 12))).spent()

    fight.attack(BODY, 10)

    assert fight.wounds() == 1


def test_cover_soaks_a_covered_location_first_and_is_worn_down():
    fight = Duel(gun(damage="1d10+9"), ork=ork(worn("flak", 2))).behind_sandbags().spent()

    fight.attack(LEG, 7)

    assert (fight.wounds(), fight.cover_armour()) == (16 - 8 - 2 - 3, 7)


def test_an_exposed_location_gets_no_cover():
    fight = Duel(gun()).behind_sandbags().spent()

    fight.attack(HEAD, 7)

    assert (fight.wounds(), fight.cover_armour()) == (7, 8)


def test_a_blast_hits_everyone_in_it_and_the_cover_too():
    fight = Duel(grenade(blast=3)).behind_sandbags().spent("Ork", "Grot")

    fight.attack(HEAD, 9, caught=["Grot"])

    assert (fight.wounds(), fight.wounds("Grot"), fight.cover_armour()) == (6, 6, 7)


@pytest.mark.parametrize(("agility_roll", "conditions"), [(30, []), (31, ["on fire"])])
def test_a_flame_weapon_sets_alight_whoever_fails_agility(agility_roll, conditions):
    fight = Duel(gun("flame")).spent()
    fight.attack(BODY, 1)

    fight.answer("avoid_fire", agility_roll)

    assert fight.conditions("Ork") == conditions
