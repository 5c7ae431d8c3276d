import pytest

from rules.combat import turns
from rules.dark_heresy.costs import halves_left
from rules.errors import Invalid, NotAllowed
from tests.rules.builders import DARK_HERESY, acolyte
from tests.rules.dark_heresy.cover.field import Field
from tests.rules.fights import OVERRIDING_GM, Fight


@pytest.mark.parametrize(("pace", "halves"), [("half_move", 1), ("full_move", 0), ("run", 0)])
@pytest.mark.parametrize(("mode", "exposed"), [("active", 3), ("full", 0)])
def test_taking_cover_in_either_mode_costs_only_the_move(mode, exposed, pace, halves):
    fight = Field()

    fight.act("Vex", "take_cover", cover=fight.cover(), mode=mode, pace=pace)

    assert len(fight.shelter("Vex").exposed) == exposed
    assert halves_left(fight.scene, fight["Vex"]) == halves


@pytest.mark.parametrize("exposed", [["head", "body"], ["head", "body", "legs"]])
def test_active_cover_exposes_exactly_three_locations(exposed):
    with pytest.raises(Invalid, match="exactly three"):
        Field().act("Vex", "take_cover", exposed=exposed)


def test_ducking_is_a_half_action_and_leaning_out_again_is_free():
    fight = Field()
    fight.act("Vex", "take_cover", exposed=["head", "body", "left_arm"])

    ducked = fight.act("Vex", "duck")
    assert (ducked.result["exposed"], halves_left(fight.scene, fight["Vex"])) == ([], 0)

    assert fight.act("Vex", "lean_out").result["exposed"] == ["head", "body", "left_arm"]


def test_not_even_the_gm_can_duck_behind_nothing():
    with pytest.raises(Invalid, match="Take cover first"):
        Field().act("Vex", "duck", runner=OVERRIDING_GM)


def test_moving_leaves_the_cover_where_it_is():
    fight = Field()
    sandbags = fight.cover("Vex", "Mira")

    fight.act("Vex", "move")

    assert [(each.id, each.users) for each in fight.fixtures()] == [(sandbags, ("Mira",))]


def test_someone_who_fails_a_climb_does_not_reach_the_cover():
    fight = Field()

    fight.act("Vex", "take_cover", 99, terrain="climb")

    assert (fight.shelter("Vex"), fight.fixtures()) == (None, [])


def test_everyone_can_see_which_locations_are_exposed():
    fight = Field()
    fight.cover("Ork")

    (drawn,) = (each for each in DARK_HERESY.fighting.readouts(fight.scene, fight["Ork"]) if each.exposed)

    assert (drawn.text, drawn.public) == ("Behind Sandbags (8): head, arms exposed", True)
    assert drawn.exposed == ("head", "right_arm", "left_arm")


def test_cover_goes_when_the_encounter_ends():
    fight = Field()
    fight.cover("Vex")

    fight.run(turns.end)

    assert (fight.shelter("Vex"), fight.fixtures()) == (None, [])


def test_there_is_no_cover_without_an_encounter():
    with pytest.raises(NotAllowed, match="belong to an encounter"):
        Fight(DARK_HERESY, acolyte()).act("Vex", "take_cover")
