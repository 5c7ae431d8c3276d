import pytest

from rules.combat import turns
from rules.effects import Damage, SetState
from rules.gear import State
from tests.rules.builders import worn
from tests.rules.fights import heard
from tests.rules.inquisitor.skirmish import CHEST, brute, duel, force_field, gun, succeed


def shot_for(damage, *gear, **details):
    """In the chest. Toughness 50 gives a base injury of 5, system shock at 10 and consciousness 25."""
    fight = duel(gun(damage=str(damage)), against=brute(*gear, **details))
    succeed(fight, "shoot", 10, CHEST)
    return fight


@pytest.mark.parametrize(("damage", "levels"), [(1, 1), (5, 1), (6, 2), (10, 2), (11, 3), (21, 5), (40, 5)])
def test_each_base_injury_value_or_part_of_it_is_one_level(damage, levels):
    assert shot_for(damage)["Brute"].health == {"injury": damage, "chest": levels}


def test_a_second_hit_worsens_the_same_location():
    assert shot_for(1, health={"injury": 6, "chest": 2})["Brute"].health == {"injury": 7, "chest": 3}


@pytest.mark.parametrize(
    ("armour", "injury"),
    [
        (worn("vest", 3, ["chest"]), 5),
        (worn("helmet", 3, ["head"]), 8),
        (worn("plate", 11), 0),
        (worn("plate", 11, state=State.FAULTY), 8),
    ],
)
def test_working_armour_on_the_location_comes_off_the_damage(armour, injury):
    assert shot_for(8, armour)["Brute"].taken("injury") == injury


def test_the_defender_rolls_their_force_field_before_armour_comes_off():
    fight = shot_for(12, force_field(), worn("vest", 3))
    assert (fight.waiting(), fight["Brute"].health) == ([("Brute", "force_field")], {})

    play = fight.answer("force_field", 2, 3)

    assert (fight["Brute"].taken("injury"), fight.item("field").used) == (4, True)
    assert heard(play.summaries + play.lines, "party") == ["Brute is injured in the chest."]


@pytest.mark.parametrize(
    "details", [{"equipped": False}, {"state": State.FAULTY}, {"power_lasts": 3, "power_left": 0}]
)
def test_a_force_field_that_is_off_or_broken_stops_nothing(details):
    fight = shot_for(8, force_field(**details))

    assert (fight.waiting(), fight["Brute"].taken("injury")) == ([], 8)


def test_a_force_field_that_failed_before_its_roll_stops_nothing():
    fight = shot_for(8, force_field())
    fight.do(SetState("field", State.FAULTY))
    fight.answer("force_field")

    assert fight["Brute"].taken("injury") == 8


@pytest.mark.parametrize(("damage", "prompts"), [(12, []), (13, [("Brute", "system_shock")])])
def test_a_hit_of_the_system_shock_value_after_armour_calls_for_a_test(damage, prompts):
    assert shot_for(damage, worn("vest", 3)).waiting() == prompts


@pytest.mark.parametrize(("roll", "conditions"), [(50, []), (51, ["out of action"])])
def test_failing_toughness_against_system_shock_is_out_of_action(roll, conditions):
    fight = shot_for(10)
    fight.answer("system_shock", roll)

    assert fight.conditions("Brute") == conditions


@pytest.mark.parametrize(("before", "conditions"), [(23, []), (24, ["out of action"])])
def test_an_injury_total_past_consciousness_is_out_of_action(before, conditions):
    assert shot_for(2, health={"injury": before}).conditions("Brute") == conditions


def test_someone_already_out_of_action_rolls_no_system_shock():
    assert shot_for(26).waiting() == []

    fight = shot_for(10)
    fight.do(Damage("Brute", "injury", 20))
    assert fight.answer("system_shock").result == {}


def test_injuries_outlast_the_encounter():
    fight = shot_for(26)
    fight.run(turns.end)

    assert (fight["Brute"].health, fight.conditions("Brute")) == (
        {"injury": 26, "chest": 5},
        ["out of action"],
    )
