"""For random weapons and talents, the odds on the form are those of the rule, run on every roll."""

from random import Random

import pytest

from tests.rules.dark_heresy.attacks.duel import blade, gun
from tests.rules.dark_heresy.qualities.range_day import aimed, gifted, ork
from tests.rules.dark_heresy.test_odds import SHOT, not_d100, possible
from tests.rules.odds import Moment

WORDS = [
    "accurate",
    "inaccurate",
    "defensive",
    "overheats",
    "reliable",
    "unreliable",
    "scatter",
    "storm",
    "twin_linked",
    "recharge",
    "red_dot_sight",
    "motion_predictor",
    "targeter",
    "photo_sight",
    "custom_grip",
    "modified_stock",
]
GIFTS = ("Marksman", "Target Selection", "Double Team", "Dark-sight", "Precision Killer")
EVENTS = SHOT | {"To hit someone else": lambda play: any(each.character == "Mira" for each in play.asks)}


def a_moment(random):
    shoots, make = random.random() < 0.8, random.choice(["poor", "common", "common", "good", "best"])
    # Any hit wounds, so that the chance to wound is the chance to hit.
    weapon = (gun if shoots else blade)(*random.sample(WORDS, 4), quality=make, group="las", damage="1d10+9")
    skill = random.randint(15, 95)
    gifts = "; ".join(random.sample(GIFTS, 2))
    fight = gifted(
        gifts, weapon, ork=ork(gifts=["Hard Target"]), ws=skill, bs=skill, unnatural_bs=random.choice([0, 3])
    )
    inputs = {
        "mode": random.choice(["standard", "burst", "burst"]),
        "range": random.choice(["point_blank", "short", "normal", "long", "extreme"]),
        "darkness": random.random() < 0.3,
        "switches": ["overload"] * (shoots and "storm" not in weapon.traits and random.random() < 0.3),
    }
    for happens in (
        aimed,
        lambda each: each.engaged("Mira", "Ork"),
        lambda each: each.given("Ork", "running"),
    ):
        if random.random() < 0.4:
            happens(fight)
    return Moment(fight, "Kael", "attack", target="Ork", **inputs)


@pytest.mark.parametrize("seed", range(12))
def test_the_odds_shown_are_the_true_odds(seed):
    moment = a_moment(Random(seed))

    assert moment.shown == possible(moment.true_odds(EVENTS, settled=not_d100))


def test_with_blademasters_reroll():
    fight = gifted("Blademaster", blade("bladed", quality="best"), ws=88)
    moment = Moment(fight, "Kael", "attack", target="Ork", mode="burst")

    assert moment.shown.items() > possible(moment.true_odds(EVENTS)).items()
