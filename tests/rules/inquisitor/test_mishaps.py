from fractions import Fraction

import pytest

from rules.conditions import Until
from rules.errors import NotAllowed
from tests.rules.builders import worn
from tests.rules.inquisitor.skirmish import (
    CHEST,
    GOES_WRONG,
    before_rolling,
    declare,
    duel,
    fail,
    statuses,
    succeed,
)


@pytest.mark.parametrize(
    ("action", "conditions"),
    [
        ("sprint_over_rubble", {"prone": Until.ENDED, "stunned": Until.ROUND_ENDS}),
        ("sprint_over_difficult_ground", {"prone": Until.ENDED}),
        ("descend_slope", {"prone": Until.ENDED, "stunned": Until.TURNS}),
        ("jump_obstacle", {"prone": Until.ENDED}),
        ("jump_down", {"prone": Until.ENDED}),
        ("climb", {"prone": Until.ENDED}),
        ("force_door", {"stunned": Until.ROUND_ENDS}),
    ],
)
def test_each_failed_move_leaves_its_conditions(action, conditions):
    fight = duel()
    fail(fight, action)

    assert {each.name: each.until for each in fight["Vex"].conditions} == conditions


@pytest.mark.parametrize(("yards", "turns"), [(0, 1), (4, 1), (5, 2), (9, 2), (12, 3)])
def test_a_tumble_stuns_for_a_turn_and_one_more_for_each_full_five_yards(yards, turns):
    fight = duel()
    fail(fight, "descend_slope", yards=yards)

    assert fight["Vex"].condition("stunned").turns == turns


@pytest.mark.parametrize("d3", [1, 2, 3])
def test_a_failed_jump_through_a_window_costs_the_next_d3_turns(d3):
    fight = duel()
    fail(fight, "jump_through_window", d3)

    for _ in range(d3):
        fight.next_round()
        with pytest.raises(NotAllowed, match="stunned"):
            declare(fight, "crawl")
    fight.next_round()
    assert statuses(declare(fight, "crawl")) == ["ready"]
    assert fight.conditions("Vex") == ["prone"]


def test_a_stun_for_the_rest_of_the_turn_ends_with_the_round():
    fight = duel()
    fail(fight, "force_door")

    fight.next_turn()
    assert fight.conditions("Vex") == ["stunned"]
    fight.next_turn()
    assert fight.conditions("Vex") == []


@pytest.mark.parametrize("action", ["jump_down", "climb"])
def test_the_gm_enters_the_damage_from_a_fall(action):
    fight = duel(worn("suit", 5))
    fail(fight, action)
    assert fight.prompts[0].for_gm

    fight.answer("fall_damage", CHEST, damage=6)

    assert fight["Vex"].health == {"injury": 6, "chest": 2}


@pytest.mark.parametrize(
    ("answer", "health"), [({}, {}), ({"damage": 2, "location": "head"}, {"injury": 2, "head": 1})]
)
def test_no_location_is_rolled_for_a_harmless_fall_or_when_the_gm_names_one(answer, health):
    fight = duel()
    fail(fight, "jump_down")
    fight.answer("fall_damage", **answer)

    assert fight["Vex"].health == health


@pytest.mark.parametrize(
    ("roll", "gap", "yards", "clears"),
    [(50, 3, 3, True), (50, 4, 3, False), (25, 2, 2, True), (24, 2, 1, False), (100, None, 6, None)],
)
def test_a_failed_jump_covers_d100_per_cent_of_the_longest(roll, gap, yards, clears):
    result = fail(duel(), "jump_gap", roll, yards=6, gap=gap).result

    assert (result["yards"], result["clears"]) == (yards, clears)


def test_the_odds_of_clearing_a_gap_after_a_failure():
    fight = duel()
    declare(fight, "jump_gap", dice=GOES_WRONG)

    # 42% of 6 yards is the least that rounds to 3.
    assert before_rolling(fight, "perform", yards=6, gap=3).chances == {"To clear the gap": Fraction(59, 100)}


@pytest.mark.parametrize(("gap", "clears"), [(5, True), (6, False)])
def test_a_sound_jump_covers_the_longest_jump(gap, clears):
    assert succeed(duel(), "jump_gap", yards=5, gap=gap).result["clears"] is clears
