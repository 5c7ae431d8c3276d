from fractions import Fraction
from random import Random

import pytest

from rules.dark_heresy.attacks.prospects import LABEL
from rules.dark_heresy.strike import Strike
from tests.rules.builders import DARK_HERESY, with_house, worn
from tests.rules.dark_heresy.attacks.duel import blade, gun
from tests.rules.dark_heresy.qualities.targets import ONE, RAISING_A_DIE, duel, loaded, ork
from tests.rules.fights import player_of
from tests.rules.odds import Moment, suffers

QUALITIES = (
    "tearing proven_3 vengeful_8 felling_2 graviton lance razor_sharp daemonbane sanctified heavy_blow"
)
TALENTS = ("Mighty Shot", "Crushing Blow", "Deathdealer", "Warp Weapons")
TRAITS = ("Daemonic (2)", "Machine (2)", "True Grit", "Unnatural Toughness (2)")
HEAVY_BLOW = {
    "name": "Heavy blow",
    "lines": [
        {"target": "damage", "operation": "multiply", "amount": {"constant": 3, "halved": True}},
        {"target": "each_die", "amount": -1},
    ],
}
# The damage, whether it tears, and the hits: few enough ways to fall that each can be played.
SHAPES = [
    ("1d10", False, 1), ("1d10+2", True, 1), ("2d10", False, 1), ("1d10", False, 2),
    ("1d5+3", True, 1), ("2d2+3", True, 2), ("1d5+2", False, 3), ("1d3+4", True, 2),
]  # fmt: skip


def waiting_for_damage(fight, **strike):
    hit = Strike("Kael", "Ork", fight["Kael"].gear[0], **strike).packed()
    fight.run(lambda play: play.ask(fight["Kael"], "roll_damage", "", strike=hit))
    return fight


def random_hit(random, damage, tears, hits):
    traits = random.sample(QUALITIES.split()[1:], 2) + ["tearing"] * tears
    profile = {"damage": damage, "penetration": random.randint(0, 1), "blast": random.choice([0, 0, 2])}
    weapon = random.choice([gun, blade])(*traits, **profile | random.choice([{}, {}, {"primitive": 6}]))
    weapon = loaded(weapon, *random.sample(["dumdum", "tempest", "tox", "expander"], random.randint(0, 1)))
    target = ork(
        worn("vest", random.randint(1, 4), ["body", "right_leg"]), has=random.sample(TRAITS, 1), t=45
    )
    system = with_house(random.choice([DARK_HERESY, RAISING_A_DIE]), HEAVY_BLOW)
    fight = duel(weapon, target, random.sample(TALENTS, 1), system=system)
    if random.random() < 0.5:
        fight.act("Kael", "add_cover", behind=["Ork"], material="planks")
    return waiting_for_damage(fight, roll=random.randint(1, 100), degrees=random.randint(1, 4), hits=hits)


def assert_exact(moment):
    wounded = {"To wound": suffers("Ork", "wounds")}
    true = moment.true_odds(wounded, settled=lambda need: need.label == "Righteous Fury")

    assert moment.shown["To wound"] == true["To wound"]


@pytest.mark.parametrize("seed", range(16))
def test_the_odds_shown_are_those_of_every_roll(seed):
    assert_exact(Moment(random_hit(Random(seed), *SHAPES[seed % len(SHAPES)]), "Kael", "roll_damage"))


def test_the_odds_allow_for_corrosion():
    fight = duel(gun("corrosive", damage="1d2+1"), ork(worn("plate", 7), has=["Machine (2)"]))
    moment = Moment(waiting_for_damage(fight, called="body", hits=2), "Kael", "roll_damage")

    assert_exact(moment)


def test_the_odds_allow_for_dice_that_give_no_fury():
    fight = duel(gun("accurate", damage="1d10"), ork(worn("plate", 9)), system=RAISING_A_DIE)

    assert_exact(Moment(waiting_for_damage(fight, aim=10, degrees=4), "Kael", "roll_damage"))


@pytest.mark.parametrize(
    ("weapon", "armour", "chance"),
    [
        (gun(), 6, Fraction(4, 10)),
        (gun("tearing"), 6, Fraction(64, 100)),
        (gun(primitive=5), 6, Fraction(1, 10)),
    ],
)
def test_known_chances(weapon, armour, chance):
    fight = duel(weapon, ork(worn("plate", armour)))

    assert Moment(fight, "Kael", "attack", ONE, target="Ork").shown["To wound"] == chance


def test_forty_dice_are_counted_and_not_enumerated():
    fight = duel(gun("tearing", damage="40d10"), ork(worn("plate", 37)))

    # It fails only if every die that is kept shows 1.
    assert Moment(fight, "Kael", "attack", ONE, target="Ork").shown["To wound"] == 1 - Fraction(1, 10**41)


def test_a_player_is_not_shown_the_chance_to_wound_a_rival():
    shown = Moment(duel(gun()), "Kael", "attack", ONE, target="Ork", runner=player_of("party")).shown

    assert list(shown) == ["Righteous Fury"]


@pytest.mark.parametrize(
    ("weapon", "inputs"),
    [
        (gun("lance", damage="1d3+3", penetration=1), {}),
        (gun("twin_linked", damage="1d2+6"), {"extra_penetration": 1, "modifier": -30}),
    ],
)
def test_an_attacks_form_shows_the_odds_of_hitting_and_wounding(weapon, inputs):
    fight = duel(weapon, ork(worn("vest", 4, ["body", "head"]), t=40), bs=20)
    fight.act("Kael", "add_cover", behind=["Ork"], material="planks")
    moment = Moment(fight, "Kael", "attack", target="Ork", **inputs)

    true = moment.true_odds({LABEL: suffers("Ork", "wounds")}, settled=lambda need: "the cover" in need.label)

    assert 0 < moment.shown[LABEL] == true[LABEL] < moment.shown["To hit"]


@pytest.mark.parametrize("seed", range(3))
def test_for_a_random_attack_with_lines_unticked_they_are_those_of_every_roll(seed):
    random = Random(seed)
    words = random.sample(["proven_2", "felling_2", "graviton", "lance", "razor_sharp", "mono", "force"], 3)
    weapon = loaded(gun(*words, damage="1d2+4", penetration=1), random.choice(["dumdum", "tempest", "tox"]))
    target = ork(worn("vest", 4, ["body", "head"]), has=random.sample(TRAITS, 1), t=45)
    fight = duel(weapon, target, random.sample(TALENTS, 2), bs=25)
    boxes = Moment(fight, "Kael", "attack", target="Ork").run()[0].considerations
    moment = Moment(fight, "Kael", "attack", target="Ork", without=random.sample(sorted(boxes), 2))

    assert moment.shown[LABEL] == moment.true_odds({LABEL: suffers("Ork", "wounds")})[LABEL]


def test_an_attacks_odds_allow_for_a_reroll_and_are_kept_from_a_player():
    fight = duel(gun(), ork(worn("plate", 6)), fate=1)
    rerolling = Moment(fight, "Kael", "attack", target="Ork", using=["a fate point to reroll, if it fails"])

    assert rerolling.shown[LABEL] == Fraction(3, 4) * Fraction(4, 10)
    assert LABEL not in Moment(fight, "Kael", "attack", target="Ork", runner=player_of("party")).shown
