from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rules.inquisitor.action_dice import Luck, spread
from rules.numbers import percent
from tests.rules.inquisitor.skirmish import before_rolling, declare, duel, statuses


@pytest.mark.parametrize(
    ("dice", "chance"),
    list(enumerate(["16.7%", "25%", "29.6%", "32.5%", "34.4%", "35.8%", "36.9%"], start=1)),
)
def test_the_chance_of_more_ones_than_sixes(dice, chance):
    assert percent(sum(share for luck, share in spread(dice).items() if luck.goes_wrong)) == chance


@pytest.mark.parametrize("dice", range(1, 6))
def test_the_spread_agrees_with_every_possible_roll(dice):
    rolls = Counter(map(Luck.of, product(range(1, 7), repeat=dice)))

    assert spread(dice) == {luck: Fraction(ways, 6**dice) for luck, ways in rolls.items()}


def test_the_odds_on_the_form_agree_with_declaring_on_every_possible_roll():
    plan = ("walk", "force_door", "run")
    rolls = product(range(1, 7), repeat=3)
    outcomes = [statuses(declare(duel(i=36), *plan, dice=dice)) for dice in rolls]

    def share(place, status):
        return Fraction(sum(each[place] == status for each in outcomes), 216)

    form = before_rolling(duel(i=36), "declare", actions=[{"name": name} for name in plan])

    assert form.chances == {
        "1. Walk": 1,
        "2. Force a door": share(1, "ready"),
        "3. Run": share(2, "ready"),
        "The risky action fails": share(1, "fails"),
    }


def test_the_form_says_how_many_actions_to_expect():
    form = before_rolling(duel(i=36), "declare", actions=[{"name": "walk"}] * 3)

    # One is certain, a second comes half the time, and a third one time in eight.
    assert form.working == "Speed 3: expect 1.6 of 3 actions."
    assert "The risky action fails" not in form.chances
