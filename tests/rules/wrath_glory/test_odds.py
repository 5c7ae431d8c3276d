"""The odds on a form are those of the rule run over every possible roll, or icepool's for a large pool."""

import icepool
import pytest

from rules.wrath_glory.pool import PoolTest
from tests.rules.builders import hero
from tests.rules.fights import player_of
from tests.rules.odds import Moment, result, suffers
from tests.rules.wrath_glory.skirmish import HIT, gun, standoff, thug, weapon

ICONS = {1: 0, 2: 0, 3: 0, 4: 1, 5: 1, 6: 2}
FLARE = weapon("flare", "ranged")
PLAYER = player_of("party")


@pytest.mark.parametrize("wrath", [False, True])
@pytest.mark.parametrize("dn", [1, 3, 5])
def test_a_pool_against_its_dn(dn, wrath):
    test = Moment(standoff(hero()), "Vex", "test", stat="tech", dn=dn, wrath=wrath)

    assert test.shown == test.true_odds({"Tech": result("success"), "Complication": result("complicated")})


def test_wrath_that_is_offered_before_an_attack_counts_in_every_figure():
    shot = Moment(standoff(hero(FLARE), thug(defence=3)), "Vex", "attack", target="Thug", wrath=True)
    events = {
        "To hit": result("hit"),
        "Critical hit": result("critical"),
        "Complication": result("complicated"),
    }

    assert shot.shown.items() >= shot.true_odds(events).items()


def test_the_failed_dice_of_that_reroll():
    again = Moment(standoff(hero(tech=1)), "Vex", "test", 4, 2, 3, stat="tech", dn=3, wrath=True)

    assert again.shown == again.true_odds({"To pass": result("success")})


def test_each_further_target():
    fight = standoff(hero(FLARE), thug(defence=2), thug(name="Lout", defence=1))
    shot = Moment(fight, "Vex", "attack", target="Thug", further_targets=["Lout"])

    def struck(name):
        return lambda play: " hits " in (news := play.spell(play.summaries[0].text)) and name in news

    assert (
        shot.shown.items()
        >= shot.true_odds({"To hit": struck("Thug"), "To hit Lout": struck("Lout")}).items()
    )


@pytest.mark.parametrize("ap", [0, -2, -9])
def test_damage_against_resilience(ap):
    fight = standoff(hero(gun(damage=3, extra_dice=2, ap=ap)), thug(resilience=6))
    damage = Moment(fight, "Vex", "attack", *HIT, target="Thug")

    assert damage.shown == damage.true_odds({"To wound Thug": suffers("Thug", "wounds")})


def test_determination():
    fight = standoff(hero(gun(damage=5)), thug(determination=3))
    fight.act("Vex", "attack", *HIT, target="Thug")
    roll = Moment(fight, "Thug", "determination")

    assert roll.shown == roll.true_odds({"To turn them all": result("wounds", 0)})


def test_a_player_who_does_not_know_the_defence_gets_the_odds_of_their_icons():
    shot = Moment(standoff(hero(FLARE)), "Vex", "attack", runner=PLAYER, target="Thug")

    def at_least(icons):
        return lambda play: play.result["icons"] >= icons

    assert shot.shown.items() >= shot.true_odds({f"{n}+ Icons": at_least(n) for n in range(1, 5)}).items()


@pytest.mark.parametrize(("dice", "wrath"), [((), False), ((4, 2), True), ((5, 5), False)])
def test_a_player_is_shown_the_same_odds_whatever_a_rivals_numbers(dice, wrath):
    def shown(rival):
        fight = standoff(hero(gun(extra_dice=2)), rival)
        return Moment(fight, "Vex", "attack", *dice, runner=PLAYER, target="Thug", wrath=wrath).shown

    assert shown(thug(defence=1, resilience=3)) == shown(thug(defence=2, resilience=7))


@pytest.mark.parametrize("rerolling", [False, True])
@pytest.mark.parametrize(("dice", "dn"), [(12, 5), (30, 24)])
def test_a_large_pool_agrees_with_icepool(dice, dn, rerolling):
    wrath = icepool.d6.reroll([2, 3], depth=int(rerolling))
    others = (dice - 1) @ icepool.d6.reroll([1, 2, 3], depth=int(rerolling)).map(ICONS)

    def chance(happens):
        outcomes = icepool.map(
            lambda face, icons: happens(face, ICONS[face] + icons + 1 >= dn), wrath, others
        )
        return outcomes.probability(True)

    test = PoolTest("Tech", dice, dn, bonus_icons=1, rerolling=rerolling)

    assert test.chance == chance(lambda face, passed: passed)
    assert test.critical_chance == chance(lambda face, passed: passed and face == 6)
    assert test.fumble_chance == chance(lambda face, passed: not passed and face == 1)
