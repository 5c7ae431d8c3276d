import pytest

from rules.conditions import Condition
from rules.errors import Invalid
from rules.gear import State
from tests.rules.inquisitor.skirmish import CHEST, brute, duel, force_field, succeed, sword, weapon


def struck(*gear, **details):
    """Brute is about to take 7 to the chest."""
    fight = duel(sword(), against=brute(*gear, **details))
    succeed(fight, "strike", 10, CHEST, 3, 4)
    return fight


@pytest.mark.parametrize(("roll", "injury"), [(40, 0), (41, 7)])
def test_a_parry_tests_weapon_skill_with_the_weapons_modifier(roll, injury):
    fight = struck(weapon("axe", "melee", profile={"parry": -20}), ws=60)
    fight.answer("defend", roll, defence="axe")

    assert (fight["Brute"].taken("injury"), fight.item("axe").used) == (injury, True)


@pytest.mark.parametrize(("roll", "injury"), [(60, 0), (61, 7)])
def test_a_dodge_needs_no_weapon(roll, injury):
    fight = struck()
    fight.answer("defend", roll, modifier=10)

    assert fight["Brute"].taken("injury") == injury


def test_the_defender_can_take_the_hit_without_a_roll():
    fight = struck()
    fight.answer("defend", defence="none")

    assert fight["Brute"].taken("injury") == 7


def test_a_broken_weapon_cannot_parry():
    with pytest.raises(Invalid, match="defence"):
        struck(weapon("axe", "melee", state=State.FAULTY)).answer("defend", 10, defence="axe")


def test_someone_stunned_is_not_asked():
    fight = struck(conditions=(Condition("stunned"),))

    assert (fight.waiting(), fight["Brute"].taken("injury")) == ([], 7)


def test_a_blow_that_is_not_stopped_goes_on_to_the_force_field():
    fight = struck(force_field())
    fight.answer("defend", 90)

    assert fight.waiting() == [("Brute", "force_field")]
