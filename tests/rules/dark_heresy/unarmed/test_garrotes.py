import pytest

from tests.rules.builders import acolyte, worn
from tests.rules.dark_heresy.unarmed.brawl import brawl, held, holds, land, make, melee

GARROTE = melee("garrote", "garrote", damage="1d5")


def against_a_bare_head():
    return brawl(
        GARROTE, vex=acolyte(worn("plate", 8, ["body", "right_arm", "left_arm", "right_leg", "left_leg"]))
    )


def test_a_garrote_hits_the_head_whatever_the_roll_says():
    assert land(against_a_bare_head(), 35, 4, "garrote")["Vex"].health == {"wounds": 4}


def test_it_still_goes_for_the_head_once_the_grapple_is_on():
    fight = held(against_a_bare_head())
    fight.act("Kael", "hurt_them", 30)
    fight.answer("resist_grapple", 99)
    fight.answer("roll_damage", 4)

    assert (fight["Vex"].health, fight.prompts) == ({"wounds": 4, "fatigue": 1}, [])


def test_someone_unaware_is_grappled_with_no_test():
    fight = make(brawl(GARROTE), "Vex", "unaware")
    fight.act("Kael", "attack", 35, 1, weapon="garrote", target="Vex")
    fight.answer("tighten_garrote")

    assert (holds(fight), fight.prompts) == ({"Kael": "Vex"}, [])


def test_so_is_someone_caught_from_stealth():
    fight = land(brawl(GARROTE), 35, 1, "garrote")
    fight.answer("tighten_garrote", unseen=True)

    assert holds(fight) == {"Kael": "Vex"}


@pytest.mark.parametrize(
    ("roll", "answer", "grappled"), [(30, 29, False), (31, 30, False), (30, 30, True), (31, 31, True)]
)
def test_an_aware_target_avoids_it_only_by_winning_on_weapon_skill(roll, answer, grappled):
    fight = land(brawl(GARROTE, s=10, vex=acolyte(s=90)), 35, 1, "garrote")
    fight.answer("tighten_garrote", roll)
    fight.answer("avoid_garrote", answer)

    assert holds(fight) == ({"Kael": "Vex"} if grappled else {})


def test_the_chance_goes_if_someone_else_takes_hold_first():
    fight = held(land(brawl(GARROTE), 35, 1, "garrote"), by="Mira")
    fight.answer("tighten_garrote", unseen=True)

    assert holds(fight) == {"Mira": "Vex"}
