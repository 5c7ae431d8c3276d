import pytest

from tests.rules.builders import DARK_HERESY, acolyte, worn
from tests.rules.dark_heresy.psychic.coven import battle, cast, gathering, power


def hit(fight, name, roll, *damage, **inputs):
    cast(fight, name, roll, target="Vex", **inputs)
    fight.answer("evade", how="take")
    fight.answer("roll_damage", *damage)
    return fight


@pytest.mark.parametrize(("rating", "wounds"), [(3, 7), (1, 3)])
def test_a_bolt_grows_with_the_rating_and_meets_armour_and_toughness(rating, wounds):
    fight = hit(battle(vex=acolyte(worn("flak", 4))), "Bolt", 45, 5, rating=rating)

    assert fight["Vex"].taken("wounds") == wounds


def test_a_bolt_can_be_dodged():
    fight = battle()
    cast(fight, "Bolt", 45, target="Vex")
    fight.answer("evade", 10, how="dodge")

    assert fight.waiting() == []
    assert fight["Vex"].taken("wounds") == 0


@pytest.mark.parametrize(
    ("name", "roll", "hits"),
    [("Bolt", 10, 1), ("Barrage", 40, 1), ("Barrage", 30, 2), ("Storm", 40, 2), ("Storm", 10, 3)],
)
def test_degrees_bring_more_hits_up_to_the_rating(name, roll, hits):
    fight = battle()
    cast(fight, name, roll, target="Vex")

    assert fight.answer("evade", how="take").result == {"hits": hits}


@pytest.mark.parametrize(("roll", "fatigue"), [(70, 1), (60, 1), (50, 2), (40, 2), (30, 3), (10, 3)])
def test_a_chill_tires_by_its_degrees_and_only_once(roll, fatigue):
    fight = hit(battle(wp=70), "Chill", roll)
    assert fight.waiting() == [("Vex", "resist_chill")]

    fight.answer("resist_chill", 31)

    assert fight["Vex"].taken("fatigue") == fatigue


def test_a_passed_toughness_test_keeps_off_the_chill():
    fight = hit(battle(), "Chill", 10)
    fight.answer("resist_chill", 30)

    assert fight["Vex"].taken("fatigue") == 0


@pytest.mark.parametrize(("roll", "conditions"), [(30, []), (31, ["on fire"])])
def test_a_burning_power_sets_alight_whoever_fails_agility(roll, conditions):
    fight = battle()
    cast(fight, "Burn", 45, target="Vex")
    fight.answer("evade", how="take")
    fight.answer("avoid_fire", roll)

    assert fight.conditions("Vex") == conditions


def test_the_largest_figures_that_a_gm_can_enter_still_land():
    doom = power("Doom", effect="bolt", damage="1d10+999", damage_per_rating=20)

    assert hit(battle(talents=(doom,)), "Doom", 45, 4)["Vex"].taken("wounds") == 4 + 999 - 3


@pytest.mark.parametrize("slug", DARK_HERESY.ready_powers)
def test_every_ready_power_can_be_cast(slug):
    fight = gathering(talents=(power(slug, **DARK_HERESY.ready_powers[slug]["profile"]),))

    assert cast(fight, slug, 10, target="Vex").result["success"]


def test_of_the_ready_powers_only_telepathy_ignite_and_control_are_subtle():
    subtle = {slug for slug, each in DARK_HERESY.ready_powers.items() if each["profile"].get("subtle")}

    assert subtle == {"telepathic-link", "ignite", "telekinetic-control"}
