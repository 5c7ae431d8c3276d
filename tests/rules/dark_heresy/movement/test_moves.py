import pytest

from rules.dark_heresy.core.pairs import are_engaged
from rules.dark_heresy.costs import halves_left
from rules.errors import NotAllowed
from tests.rules.builders import DARK_HERESY, acolyte, cargo
from tests.rules.dark_heresy.cover.field import Field
from tests.rules.fights import Fight, heard


@pytest.mark.parametrize(
    ("pace", "metres", "halves"), [("half_move", 5, 1), ("full_move", 10, 0), ("run", 30, 0)]
)
def test_a_move_goes_by_agility_bonus_and_size(pace, metres, halves):
    fight = Field(ag=45, size=5)

    assert fight.act("Vex", "move", pace=pace).result["metres"] == metres
    assert halves_left(fight.scene, fight["Vex"]) == halves


def test_a_runner_counts_as_running_until_their_next_turn():
    fight = Field()
    fight.act("Vex", "move", pace="run")

    for _ in range(3):
        fight.next_turn()
    assert fight.conditions("Vex") == ["running"]

    fight.next_turn()
    assert fight.conditions("Vex") == []


def test_a_run_outside_an_encounter_leaves_nothing_behind():
    fight = Fight(DARK_HERESY, acolyte())

    fight.act("Vex", "move", 5, pace="run", terrain="difficult", rush=True)

    assert (fight.conditions("Vex"), fight.scene.facts) == ([], {})


def test_a_heavy_load_slows_them_and_too_heavy_a_one_stops_them():
    assert Field(cargo(37)).act("Vex", "move").result["metres"] == 2
    with pytest.raises(NotAllowed, match="cannot move"):
        Field(cargo(73)).act("Vex", "move")


def test_dropping_prone_is_free_and_they_must_spend_a_half_action_to_stand_before_moving():
    fight = Field()

    fight.act("Vex", "drop_prone")
    with pytest.raises(NotAllowed, match="stand up first"):
        fight.act("Vex", "move")
    fight.act("Vex", "stand_up")

    assert (fight.conditions("Vex"), halves_left(fight.scene, fight["Vex"])) == ([], 1)


@pytest.mark.parametrize(("pace", "engaged"), [("half_move", True), ("full_move", True), ("run", False)])
def test_a_move_can_end_in_an_engagement_but_a_run_cannot(pace, engaged):
    fight = Field()

    fight.act("Vex", "move", pace=pace, engage="Ork")

    assert are_engaged(fight.scene, fight["Vex"], fight["Ork"]) == engaged


@pytest.mark.parametrize("action", ["move", "take_cover"])
def test_moving_away_offers_an_engaged_enemy_an_attack(action):
    fight = Field()
    fight.act("Vex", "move", engage="Ork")

    fight.act("Vex", action)

    assert [(each.character, each.action) for each in fight.prompts] == [("Ork", "opportunity_attack")]


def test_the_other_side_does_not_learn_how_far_they_can_go():
    play = Field().act("Vex", "move", terrain="difficult")

    assert heard(play.summaries + play.lines, "enemies") == ["Vex moves."]
