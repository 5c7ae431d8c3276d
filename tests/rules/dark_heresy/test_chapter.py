"""A chapter changes an attack through its hooks."""

from dataclasses import replace

import pytest

from rules.dark_heresy.chapter import Chapter
from rules.dark_heresy.fighting import DarkHeresyFighting
from rules.dark_heresy.strike import Hit
from rules.errors import NotAllowed
from rules.modifiers import Term
from tests.rules.builders import DARK_HERESY
from tests.rules.dark_heresy.attacks.duel import Duel, gun


def duel_with(**hooks):
    class Fighting(DarkHeresyFighting):
        chapters = Chapter.joined(DarkHeresyFighting.chapters, Chapter(**hooks))

    class Game(type(DARK_HERESY)):
        fighting = Fighting()

    return Duel(gun(), system=Game(DARK_HERESY.settings)).spent()


def test_terms_add_to_the_roll_to_hit():
    blessed = duel_with(terms=[lambda scene, strike: [Term("blessed", 7)]])

    assert blessed.to_hit(weapon="gun", mode="standard") == 40 + 10 + 7


def test_an_objection_forbids_the_strike():
    duel = duel_with(objections=[lambda play, strike: f"{strike.weapon.name} is cursed."])

    with pytest.raises(NotAllowed, match="gun is cursed"):
        duel.attack(weapon="gun", mode="standard")


def test_a_hit_that_is_added_after_the_roll_is_soaked_and_lands_like_any_other():
    landed, dealt = [], []
    duel = duel_with(
        rolled=[lambda play, strike, rolled: replace(strike, hits=2)],
        soak=[lambda scene, sheet, location: [Term("hide", -2)]],
        landed=[lambda play, strike, hit: landed.append(hit)],
        dealt=[lambda play, strike, hits: dealt.append(hits)],
    )

    duel.attack(15, 6, 1, weapon="gun", mode="standard")

    # Each is 1d10+3, less 2 for the hide and 3 for Toughness.
    assert landed == [Hit("body", 9, 4, (6,)), Hit("body", 4, 0, (1,))]
    assert dealt == [landed]
    assert duel.wounds() == 4
