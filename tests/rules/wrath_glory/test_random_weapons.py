"""For random weapons and targets, the odds shown are those of the rule run on every roll."""

from dataclasses import replace
from random import Random

import pytest

from rules.effects import Damage, Lasts, Remember
from rules.modifiers import Modifier
from tests.rules.builders import hero, talents, worn
from tests.rules.odds import Moment, result, suffers
from tests.rules.wrath_glory.skirmish import brute, chainsword, gun, standoff

TRAITS = [
    "agonising",
    "arc_1",
    "assault",
    "blast",
    "blessed_1",
    "brutal",
    "flamer",
    "force",
    "heavy_4",
    "inflict_on_fire",
    "melta",
    "pistol",
    "rad_1",
    "rapid_fire_1",
    "reliable",
    "rending_2",
    "sniper_1",
    "spread",
    "unwieldy_1",
    "waaagh",
    "warp_weapon",
]
KINDS = ("Vehicle", "Psyker", "Daemon", "Ork", "Small", "Large")


def drawn(seed):
    """A fight, and the inputs of an attack in it."""
    random = Random(seed)

    def some(options, chance):
        return [each for each in options if random.random() < chance]

    profile = {"damage": random.randint(3, 5), "extra_dice": 1, "ap": -random.randint(0, 2)}
    traits, melee = some(TRAITS, 0.25), random.random() < 0.25
    weapon = chainsword(traits, **profile) if melee else gun(*traits, **profile)
    modifiers = tuple(
        Modifier(target, random.choice([-1, 1])) for target in some(("hit", "damage", "ap"), 0.2)
    )
    vex = hero(replace(weapon, modifiers=modifiers), strength=1, talents=talents(*some(KINDS, 0.4)))
    guards = worn("plate", 1, traits=some(("invulnerable", "shield"), 0.3)), chainsword(some(["parry"], 0.5))
    guards = (replace(each, id=f"their {each.name}") for each in guards)
    fight = standoff(vex, brute(*guards, resilience=random.randint(4, 8), talents=talents(*some(KINDS, 0.4))))
    fight.do(Remember(None, "glory", 6, Lasts.GAME), *some([Damage("Thug", "shock", 100)], 0.2))
    inputs = {"range": random.choice(["short", "medium"]), "aim": random.random() < 0.4}
    return fight, inputs | {"target": "Thug", "extra_penetration": random.randint(0, 1)}


def with_dice(fight, inputs, dice):
    """Those inputs, with whatever bonus leaves a pool of that size."""
    size = Moment(fight, "Vex", "attack", **inputs).run()[1].count
    return inputs | {"modifier": dice - size}


@pytest.mark.parametrize("seed", range(8))
def test_the_odds_to_hit(seed):
    fight, inputs = drawn(seed)
    shot = Moment(fight, "Vex", "attack", **with_dice(fight, inputs, 2), bonus_icons=1)
    events = {
        "To hit": result("hit"),
        "Critical hit": result("critical"),
        "Complication": result("complicated"),
    }

    assert shot.shown.items() >= shot.true_odds(events, settled=lambda need: "damage" in need.label).items()


@pytest.mark.parametrize("seed", range(30))
def test_the_odds_to_wound(seed):
    fight, inputs = drawn(seed)
    pool = Random(seed).choice([(4, 4), (4, 4), (4, 6), (6, 2)])
    inputs = with_dice(fight, inputs, 2) | {"bonus_icons": 9}
    due = Moment(fight, "Vex", "attack", *pool, **inputs).run()[1].count
    damage = Moment(fight, "Vex", "attack", *pool, **inputs, extra_dice=2 - due)

    assert damage.shown == damage.true_odds({"To wound Thug": suffers("Thug", "wounds")})
