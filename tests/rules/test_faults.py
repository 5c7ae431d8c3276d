from fractions import Fraction

import pytest

from rules.audience import GM_ONLY
from rules.effects import SetState
from rules.faults import chance_of_any_fault, fault_test, must_test
from rules.gear import Kind, State
from tests.rules.builders import item, rolled


def boltgun(**details):
    return item("boltgun", Kind.WEAPON, **{"fault_chance": 15, "used": True} | details)


def test_a_working_item_with_a_chance_tests_after_a_game_in_which_it_was_used():
    assert must_test(boltgun())


def test_an_item_that_ran_out_of_power_still_tests():
    assert must_test(boltgun(power_lasts=2, power_left=0))


@pytest.mark.parametrize(
    "details",
    [
        {"fault_chance": 0},
        {"used": False},
        {"state": State.FAULTY},
        {"state": State.BOTCHED},
        {"state": State.DESTROYED},
    ],
)
def test_an_item_with_no_chance_or_unused_or_already_broken_does_not_test(details):
    assert not must_test(boltgun(**details))


@pytest.mark.parametrize("roll", [1, 15])
def test_a_roll_at_or_under_the_chance_makes_it_faulty(roll):
    outcome = fault_test(boltgun(), rolled(roll))

    assert outcome.effects == (SetState("boltgun", State.FAULTY),)
    assert outcome.result == {"roll": roll, "faulty": True}


@pytest.mark.parametrize("roll", [16, 100])
def test_a_roll_over_the_chance_changes_nothing(roll):
    outcome = fault_test(boltgun(), rolled(roll))

    assert outcome.effects == ()
    assert outcome.text == f"rolled {roll} against 15%: it holds"


@pytest.mark.parametrize("chance", [1, 3, 30, 99, 100])
def test_the_chance_is_exact_with_no_automatic_results(chance):
    faults = [
        fault_test(boltgun(fault_chance=chance), rolled(roll)).result["faulty"] for roll in range(1, 101)
    ]

    assert sum(faults) == chance


@pytest.mark.parametrize(("chances", "odds"), [((10, 15, 25), "341/800"), ((100, 5), "1"), ((), "0")])
def test_the_chance_of_at_least_one_fault(chances, odds):
    assert chance_of_any_fault(boltgun(fault_chance=each) for each in chances) == Fraction(odds)


def test_the_roll_is_as_secret_as_the_item():
    dice = rolled(50)

    fault_test(boltgun(audience=GM_ONLY), dice)

    assert dice.rolls[0].audience == GM_ONLY


@pytest.mark.parametrize(
    ("kind", "traits"), [(Kind.FORCE_FIELD, []), (Kind.CYBERNETIC, []), (Kind.ARMOUR, ["power_armour"])]
)
def test_fields_bionics_and_power_armour_are_in_use_whenever_they_are_on(kind, traits):
    assert item("device", kind, traits=traits, equipped=True).always_running
    assert not item("device", kind, traits=traits).always_running
    assert not item("device", kind, traits=traits, equipped=True, state=State.FAULTY).always_running


@pytest.mark.parametrize("kind", [Kind.WEAPON, Kind.ARMOUR, Kind.TOOL])
def test_other_gear_is_not_used_just_by_being_equipped(kind):
    assert not item("device", kind, equipped=True).always_running
