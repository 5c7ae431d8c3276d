import pytest

from rules.effects import Damage
from tests.rules.builders import DARK_HERESY, acolyte, worn
from tests.rules.dark_heresy.unarmed.brawl import brawl, held, holds
from tests.rules.fights import Fight, foe, heard


@pytest.mark.parametrize("in_an_encounter", [False, True])
@pytest.mark.parametrize(
    ("metres", "dice", "wounds"),
    [(4, [], 0), (5, [7], 4), (10, [7], 4), (11, [7], 5), (20, [7], 14), (5, [2], 0)],
)
def test_a_fall_ignores_armour_but_not_toughness(metres, dice, wounds, in_an_encounter):
    fight = Fight(DARK_HERESY, acolyte(name="Mira"), acolyte(worn("carapace", 6), t=30))
    if in_an_encounter:
        fight.start_as_listed()

    play = fight.act("Vex", "fall", *dice, metres=metres)

    assert fight["Vex"].taken("wounds") == play.result["wounds"] == wounds


def test_a_ten_on_a_fall_is_just_a_ten():
    fight = Fight(DARK_HERESY, acolyte(t=30))

    assert fight.act("Vex", "fall", 10, metres=5).result == {"wounds": 7}


def test_the_unconscious_can_fall():
    fight = Fight(DARK_HERESY, acolyte(t=30))
    fight.do(Damage("Vex", "fatigue", 7))

    # Fatigue has halved their Toughness, to a bonus of 1.
    assert fight.act("Vex", "fall", 6, metres=5).result == {"wounds": 5}


def test_the_other_side_sees_the_fall_and_none_of_its_numbers():
    play = Fight(DARK_HERESY, foe(acolyte())).act("Vex", "fall", 7, metres=12)

    assert heard(play.summaries + play.lines, "party") == ["Vex falls 12 m."]


@pytest.mark.parametrize("faller", ["Vex", "Kael"])
def test_a_fall_ends_a_grapple_whichever_of_them_falls(faller):
    fight = held(brawl())

    fight.act(faller, "fall", 4, metres=10)

    assert holds(fight) == {}
