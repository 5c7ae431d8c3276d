"""The odds on a form are those of the rule itself, run over every possible roll."""

from fractions import Fraction

import pytest

from rules.dark_heresy.attacks import prospects
from rules.dark_heresy.checks import FATE_BONUS, FATE_REROLL
from tests.rules.builders import acolyte, worn
from tests.rules.dark_heresy.attacks.duel import Duel, gun
from tests.rules.dark_heresy.psychic.coven import cast, gathering
from tests.rules.fights import player_of, said
from tests.rules.odds import Moment, result, suffers

PLUS_TEN, REROLL = FATE_BONUS.label, FATE_REROLL.label
SHOT = {
    "To hit": result("hit"),
    "To hit more than once": lambda play: play.result["hits"] > 1,
    # Even the least roll for damage wounds.
    prospects.LABEL: result("hit"),
    "To jam": result("jammed"),
    "To overheat": result("overheated"),
    "To hit someone else": lambda play: "and hits" in said(play),
}


def possible(odds):
    return {label: chance for label, chance in odds.items() if chance}


def not_d100(need):
    return need.sides != 100


@pytest.mark.parametrize("modifier", [-200, -10, 0, 35, 200])
def test_a_test_at_any_modifier(modifier):
    test = Moment(Duel(wp=45), "Kael", "test", stat="wp", modifier=modifier)

    assert test.shown == test.true_odds({"Willpower": result("success")})


@pytest.mark.parametrize("mode", ["standard", "burst"])
@pytest.mark.parametrize("traits", [(), ("reliable",), ("unreliable",), ("overheats",)])
@pytest.mark.parametrize("bs", [35, 100])
def test_hits_jams_and_strays_when_shooting_into_a_melee(mode, traits, bs):
    fight = Duel(gun(*traits), bs=bs).engaged("Mira", "Ork")
    shot = Moment(fight, "Kael", "attack", target="Ork", mode=mode)

    assert shot.shown == possible(shot.true_odds(SHOT, settled=not_d100))


def test_a_reroll_that_is_ticked_beforehand_counts_in_every_figure():
    fight = Duel(gun("reliable"), bs=97, fate=1)
    shot = Moment(fight, "Kael", "attack", target="Ork", mode="burst", using=[REROLL])

    assert shot.shown == possible(shot.true_odds(SHOT)) | {"To hit, without the reroll": Fraction(97, 100)}


def test_a_last_fate_point_cannot_both_add_ten_and_reroll():
    test = Moment(Duel(fate=1), "Kael", "test", stat="wp", using=[PLUS_TEN, REROLL])

    assert test.shown == test.true_odds({"Willpower": result("success")}) == {"Willpower": Fraction(2, 5)}


@pytest.mark.parametrize("weapon", [gun(), gun("tearing"), gun(damage="2d10"), gun(damage="1d5")])
def test_righteous_fury_and_wounding(weapon):
    damage = Moment(Duel(weapon).spent(), "Kael", "attack", 15, target="Ork")
    fury = {
        "Righteous Fury": lambda play: "Righteous Fury" in said(play),
        "To wound": suffers("Ork", "wounds"),
    }

    assert damage.shown == possible(damage.true_odds(fury))


@pytest.mark.parametrize("psyker", ["bound", "unbound"])
def test_phenomena_and_perils(psyker):
    focus = Moment(gathering(psyker=psyker), "Nim", "cast", power="Hex")
    events = {
        "Phenomena or worse": lambda play: play.result["backlash"] != "none",
        "Perils of the Warp": result("backlash", "perils"),
    }

    assert focus.shown.items() >= focus.true_odds(events).items()


def test_an_opposed_test():
    fight = Duel(s=50, ork=acolyte(name="Ork", s=60))
    fight.act("Kael", "opposed_test", 31, stat="s", target="Ork")
    answer = Moment(fight, "Ork", "oppose_test")
    holds = {"Not to lose": lambda play: play.result["outcome"] != "lost"}

    assert answer.shown.items() >= answer.true_odds(holds).items()


def test_resisting_a_power_is_harder_than_passing_and_a_rival_is_not_told_how_much():
    fight = gathering(vex=acolyte(name="Vex", wp=60))
    cast(fight, "Dominate", 21, target="Vex")
    answer = Moment(fight, "Vex", "resist_power")
    passing = {"Willpower, opposed": Fraction(3, 5)}

    assert answer.shown == passing | answer.true_odds({"To resist": result("resisted")})
    assert Moment(fight, "Vex", "resist_power", runner=player_of("enemies")).shown == passing


@pytest.mark.parametrize("dice", [(), (15,)])
def test_a_player_is_shown_the_same_odds_whatever_a_rivals_numbers(dice):
    def shown(ork):
        fight = Duel(gun(), ork=ork).spent()
        return Moment(fight, "Kael", "attack", *dice, runner=player_of("party"), target="Ork").shown

    assert shown(acolyte(name="Ork")) == shown(acolyte(worn("plate", 7), name="Ork", t=70, ag=70)) != {}
