from dataclasses import replace

import pytest

from rules.combat import turns
from rules.conditions import Condition, Until
from rules.dice import DiceNeeded
from rules.effects import AddCondition, Lasts, Remember, SetInitiative
from rules.sheet import Status
from tests.rules.builders import DARK_HERESY, acolyte
from tests.rules.fights import Fight, foe


@pytest.fixture
def fight():
    """B is acting, in the first round."""
    fight = Fight(DARK_HERESY, *(acolyte(name=name) for name in "ABCD")).start_as_listed()
    fight.next_turn()
    return fight


def coming(fight, count):
    """The next turns, each as its round and name: "1C 1D 2A"."""
    scenes = [fight.next_turn().scene for _ in range(count)]
    return " ".join(f"{scene.round}{scene.active}" for scene in scenes)


def move(fight, order):
    fight.run(lambda play: turns.move(play, tuple(order)))


def join(fight, name, initiative):
    scene = fight.scene
    fight.scene = replace(
        scene, sheets={**scene.sheets, name: acolyte(name=name)}, order=(*scene.order, name)
    )
    fight.do(SetInitiative(name, initiative))
    fight.run(lambda play: turns.join(play, [name]))


def kill(fight, names):
    dead = {name: replace(fight[name], status=Status.DEAD) for name in names}
    fight.scene = replace(fight.scene, sheets={**fight.scene.sheets, **dead})


def test_a_tie_goes_to_the_more_agile_and_then_to_a_roll_off_until_someone_wins():
    fight = Fight(
        DARK_HERESY, acolyte(name="A", ag=30), foe(acolyte(name="B", ag=30)), acolyte(name="C", ag=39)
    )

    with pytest.raises(DiceNeeded, match="Roll-off for A"):
        fight.start(5, 5, 5, 7, 7)

    assert fight.start(5, 5, 5, 7, 7, 2, 3).scene.order == ("C", "B", "A")


def test_nobody_is_asked_to_roll_off_against_someone_hidden():
    fight = Fight(DARK_HERESY, acolyte(name="A"), foe(acolyte(name="H"), hidden=True))

    assert fight.start(5, 5).scene.order == ("A", "H")


@pytest.mark.parametrize(
    ("order", "then"),
    [
        ("ACDB", "1C 1D 2A 2C 2D 2B"),
        ("BACD", "1C 1D 2B 2A 2C 2D"),
        ("DABC", "1D 1C 2D 2A 2B 2C"),
        ("BCAD", "1C 1D 2B 2C 2A 2D"),
        ("ABDC", "1D 1C 2A 2B 2D 2C"),
    ],
)
def test_after_any_move_everyone_still_has_one_turn_in_the_round(fight, order, then):
    move(fight, order)

    assert coming(fight, 6) == then


@pytest.mark.parametrize(("initiative", "then"), [(200, "1C 1D 2E"), (1, "1C 1D 1E")])
def test_after_a_move_a_newcomer_still_waits_only_if_seated_ahead(fight, initiative, then):
    move(fight, "ACBD")

    join(fight, "E", initiative)

    assert coming(fight, 3) == then


@pytest.mark.parametrize(("order", "then"), [("ABCD", "1C 1B 2A"), ("BACD", "1C 1B 2D")])
def test_whoever_hands_their_turn_over_has_it_later_and_counts_it_once(fight, order, then):
    fight.do(AddCondition("B", Condition("hexed", until=Until.TURNS, turns=2)))
    move(fight, order)

    assert fight.run(lambda play: turns.hand_over(play, fight["D"])).scene.active == "D"

    assert coming(fight, 3) == then
    assert fight["B"].condition("hexed").turns == 2


def test_whoever_is_out_is_passed_over_but_their_turn_still_ends_what_it_times(fight):
    fight.do(AddCondition("A", Condition("hexed", until=Until.TURN_ENDS, timer="C")))
    kill(fight, "C")

    assert (coming(fight, 1), fight.conditions("A")) == ("1D", [])


def test_the_turn_still_passes_when_everyone_is_out(fight):
    kill(fight, "ABCD")

    assert coming(fight, 3) == "1C 1D 2A"


def test_a_stun_taken_in_ones_own_turn_costs_the_next_one_too(fight):
    fight.do(AddCondition("B", Condition("stunned", until=Until.TURNS, turns=1)))

    assert (coming(fight, 4), fight.conditions("B")) == ("1C 1D 2A 2B", ["stunned"])
    assert (coming(fight, 1), fight.conditions("B")) == ("2C", [])


def test_each_fact_is_forgotten_when_its_time_is_up(fight):
    def kept():
        return {key for _, key in fight.scene.facts}

    fight.do(*(Remember("B", lasts.value, True, lasts) for lasts in Lasts))

    coming(fight, 3)
    assert kept() == {"turn", "encounter", "game"}
    coming(fight, 1)
    assert kept() == {"encounter", "game"}
    fight.run(turns.end)
    assert kept() == {"game"}
