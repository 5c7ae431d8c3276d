import pytest

from rules.dark_heresy.core.pairs import engaged_with
from tests.rules.builders import acolyte, worn
from tests.rules.dark_heresy.unarmed.brawl import brawl, held, holds, make
from tests.rules.fights import heard


def thrown(landing, vex):
    fight = held(brawl(vex=vex))
    fight.act("Kael", "push_them", 30, throw=True, landing=landing, height=12)
    fight.answer("resist_grapple", 99)
    return fight


def test_a_throw_goes_a_half_move_however_narrowly_won_and_ends_the_grapple():
    fight = held(brawl(ag=50))
    fight.act("Kael", "push_them", 30, throw=True)
    play = fight.answer("resist_grapple", 99)

    assert "Kael can throw Vex up to 5 m." in heard(play.lines, "party")
    assert (holds(fight), engaged_with(fight.scene, fight["Vex"]), fight.prompts) == ({}, [], [])


@pytest.mark.parametrize("vex", [acolyte(s=45, athletics=0), acolyte(ag=45, acrobatics=0)])
@pytest.mark.parametrize(
    ("landing", "roll", "left"),
    [
        ("edge", 45, ["hanging on"]),
        ("edge", 20, ["hanging on"]),
        ("edge", 19, []),
        ("stairs", 45, ["prone"]),
        ("stairs", 20, ["prone"]),
        ("stairs", 19, []),
    ],
)
def test_the_better_skill_saves_them_and_four_degrees_keep_them_standing(vex, landing, roll, left):
    fight = thrown(landing, vex)
    fight.answer("catch_yourself", roll)

    assert (fight.conditions("Vex"), fight["Vex"].health) == (left, {})


@pytest.mark.parametrize("landing", ["edge", "stairs"])
def test_a_failure_is_a_fall_that_armour_does_not_soften(landing):
    fight = thrown(landing, acolyte(worn("plate", 8), s=45, athletics=0))
    fight.answer("catch_yourself", 46, 7)

    assert (fight.conditions("Vex"), fight["Vex"].health) == (["prone"], {"wounds": 6})


def test_the_helpless_fall_with_no_test():
    fight = make(held(brawl()), "Vex", "helpless")
    fight.act("Kael", "push_them", 30, 7, throw=True, landing="edge", height=5)

    assert (fight["Vex"].health, fight.prompts) == ({"wounds": 4}, [])
