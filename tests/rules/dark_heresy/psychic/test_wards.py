import pytest

from rules.conditions import Condition
from rules.dark_heresy.core.harm import wound
from rules.effects import AddCondition
from tests.rules.builders import acolyte
from tests.rules.dark_heresy.psychic.coven import cast, gathering
from tests.rules.dark_heresy.timing.cast import weapon


def shot(fight, target):
    """By Vex, for 9 damage."""
    fight.act("Vex", "attack", 25, weapon="gun", target=target)
    fight.answer("evade", how="take")
    fight.answer("roll_damage", 9)
    return fight[target].taken("wounds")


def under_fire(name, **inputs):
    fight = gathering(vex=acolyte(weapon("gun", "basic")))
    cast(fight, name, 10, **inputs)
    return fight


@pytest.mark.parametrize(("rating", "stopped"), [(1, 1), (2, 1), (3, 2)])
def test_a_shield_takes_off_half_the_rating_rounded_up(rating, stopped):
    assert shot(under_fire("Shield", rating=rating), "Nim") == 9 - 3 - stopped


def test_a_shield_covers_only_the_psyker():
    assert shot(under_fire("Shield"), "Kael") == 6


def test_a_shield_stops_even_what_ignores_armour_and_toughness():
    fight = under_fire("Shield")
    fight.run(lambda play: wound(play, fight["Nim"], 9, ignores_armour=True, ignores_toughness=True))

    assert fight["Nim"].taken("wounds") == 7


def test_a_shield_falls_with_its_psyker():
    fight = under_fire("Shield")
    fight.do(AddCondition("Nim", Condition("unconscious")))
    fight.run(lambda play: wound(play, fight["Nim"], 9))

    assert fight["Nim"].taken("wounds") == 6


@pytest.mark.parametrize(
    ("inside", "target", "wounds"),
    [([], "Nim", 3), ([], "Kael", 6), (["Kael"], "Kael", 3), (["Kael", "Vex"], "Kael", 6)],
)
def test_a_dome_stops_its_rating_but_only_from_outside(inside, target, wounds):
    assert shot(under_fire("Dome", inside=inside), target) == wounds
